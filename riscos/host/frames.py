"""From screen memory to pixels that a host can show."""

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from riscos.host.geometry import Size
from riscos.os_variables import OsVariable
from riscos.vdu.canvas import Box
from riscos.vdu.palette import Colours
from riscos.vdu.pixel_arrays import Pixels, part_of, unpack
from riscos.vdu.screen import Frame
from riscos.vdu.teletext_picture import PLAIN, SMOOTH, draw_page

if TYPE_CHECKING:
    from PIL.Image import Image

    from riscos.machine import Machine

BLINK_FRAMES = 16


def flash_phase(machine: "Machine", frame_number: int) -> tuple[bool, bool]:
    """Whether flashing colours are in their second phase, and whether teletext's flashing characters are off."""
    settings = machine.os_variables
    first, second = settings[OsVariable.FIRST_FLASH_FRAMES], settings[OsVariable.SECOND_FLASH_FRAMES]
    # A phase of no frames lasts for ever.
    in_second = first != 0 and (second == 0 or frame_number % (first + second) >= first)
    return in_second, frame_number // BLINK_FRAMES % 4 == 3


def frame_pixels(frame: Frame) -> Pixels:
    """At the mode's own size."""
    mode = frame.mode
    if frame.page is not None:
        return draw_page(frame.page, PLAIN, frame.flashed_off)
    rows = np.frombuffer(frame.memory, np.uint8).reshape(mode.height, mode.line_length)
    return unpack(rows, mode.bits)[:, :: 1 + mode.doubled]


@lru_cache(maxsize=8)
def as_words(colours: Colours) -> NDArray[np.uint32]:
    return np.array([red << 16 | green << 8 | blue for red, green, blue in colours], np.uint32)


def frame_words(frame: Frame) -> NDArray[np.uint32]:
    """One word, 0xRRGGBB, for each pixel, with the cursor. Teletext is smoothed to a larger size."""
    mode = frame.mode
    pixels = frame_pixels(frame) if frame.page is None else draw_page(frame.page, SMOOTH, frame.flashed_off)
    if frame.cursor is not None:
        # In 16 colours the cursor leaves alone the bit that would make it flash.
        inverted_bits = {15: 7, 63: 255}.get(mode.last_colour, mode.last_colour)
        pixels = pixels.copy()
        rows, columns = (
            slice(part.start * shown // size, part.stop * shown // size)
            for part, shown, size in zip(
                part_of(frame.cursor, Box(0, 0, mode.width - 1, mode.height - 1)),
                pixels.shape,
                (mode.height, mode.width),
                strict=True,
            )
        )
        pixels[rows, columns] ^= inverted_bits
    return as_words(frame.colours[0]).take(pixels)


def enlarged(pixels: Pixels, size: Size) -> Pixels:
    """By a whole number of times each way."""
    return pixels.repeat(size[0] // pixels.shape[1], axis=1).repeat(size[1] // pixels.shape[0], axis=0)


def indexed_image(pixels: Pixels, colours: Colours) -> "Image":
    from PIL import Image

    image = Image.frombytes("P", (pixels.shape[1], pixels.shape[0]), pixels.tobytes())
    image.putpalette(b"".join(map(bytes, colours)))
    return image

"""Putting sprites on the screen."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from riscos.errors import RiscOSError
from riscos.sprites.sprite import Sprite
from riscos.vdu.canvas import Box, Canvas
from riscos.vdu.graphics import BACKGROUND, Graphics
from riscos.vdu.ink import USE_MASK
from riscos.vdu.pixel_arrays import Mask, Pixels, ink_block, plot_block, read_block
from riscos.vdu.shapes import Point


class Scale(NamedTuple):
    x_multiplier: int = 1
    y_multiplier: int = 1
    x_divisor: int = 1
    y_divisor: int = 1

    def box(self, corner: Point, width: int, height: int) -> Box:
        """What a picture of that size covers, with its bottom left pixel at the corner."""
        if self.x_divisor <= 0 or self.y_divisor <= 0:
            raise RiscOSError(0x169, "Division by zero")
        x, y = corner
        width, height = width * self.x_multiplier // self.x_divisor, height * self.y_multiplier // self.y_divisor
        return Box(x, y, x + width - 1, y + height - 1)


class Placement(Protocol):
    """Which pixel of a sprite lands on each visible pixel of the screen."""

    box: Box
    visible: bool
    covered: Mask | None  # the part of the box that the sprite reaches, if not all

    def sample(self, plane: Canvas) -> Pixels: ...


class _Unscaled:
    """The usual case, which reads only the part that shows."""

    covered: Mask | None = None

    def __init__(self, graphics: Graphics, sprite: Sprite, corner: Point) -> None:
        x, y = corner
        self.box = box = Box(x, y, x + sprite.width - 1, y + sprite.height - 1).clipped_to(graphics.window)
        self.visible = graphics.available and not box.empty
        self._source = Box(box.left - x, box.bottom - y, box.right - x, box.top - y)

    def sample(self, plane: Canvas) -> Pixels:
        return read_block(plane, self._source)


class _Scaled:
    covered: Mask | None = None

    def __init__(self, graphics: Graphics, sprite: Sprite, corner: Point, scale: Scale) -> None:
        whole = scale.box(corner, sprite.width, sprite.height)
        self.box = box = whole.clipped_to(graphics.window)
        self.visible = graphics.available and not box.empty
        if self.visible:
            self._columns = _sources(box.left - whole.left, box.width, scale.x_multiplier, scale.x_divisor)
            rows_up = _sources(box.bottom - whole.bottom, box.height, scale.y_multiplier, scale.y_divisor)
            self._rows = sprite.height - 1 - rows_up[::-1]

    def sample(self, plane: Canvas) -> Pixels:
        return read_block(plane, plane.bounds).take(self._rows, axis=0).take(self._columns, axis=1)


def _sources(first: int, count: int, multiplier: int, divisor: int) -> NDArray[np.int64]:
    """Each pixel of the sprite ends where its scaled end rounds down to."""
    return (np.arange(first + 1, first + count + 1, dtype=np.int64) * divisor - 1) // multiplier


def _upright(graphics: Graphics, sprite: Sprite, corner: Point, scale: Scale) -> Placement:
    return _Unscaled(graphics, sprite, corner) if scale == (1, 1, 1, 1) else _Scaled(graphics, sprite, corner, scale)


def put(
    graphics: Graphics, sprite: Sprite, corner: Point, action: int, scale: Scale, table: bytes | None = None
) -> None:
    put_placed(graphics, sprite, _upright(graphics, sprite, corner, scale), action, table)


def put_mask(graphics: Graphics, sprite: Sprite, corner: Point, scale: Scale) -> None:
    put_mask_placed(graphics, sprite, _upright(graphics, sprite, corner, scale))


def put_placed(graphics: Graphics, sprite: Sprite, placement: Placement, action: int, table: bytes | None) -> None:
    """`table` gives the screen's pixel value for each of the sprite's."""
    if placement.visible:
        pixels = placement.sample(sprite.image)
        if table is not None:
            pixels = np.frombuffer(table, np.uint8).take(pixels)
        plot_block(graphics.canvas, placement.box, pixels, action, _shown(sprite, placement, bool(action & USE_MASK)))


def put_mask_placed(graphics: Graphics, sprite: Sprite, placement: Placement) -> None:
    """Draws the sprite's shape in the graphics background."""
    if placement.visible:
        pixels = ink_block(graphics.canvas, placement.box, graphics.inks[BACKGROUND])
        action = graphics.pens[BACKGROUND].action
        plot_block(graphics.canvas, placement.box, pixels, action, _shown(sprite, placement, use_mask=True))


def _shown(sprite: Sprite, placement: Placement, use_mask: bool) -> Mask | None:
    if not (sprite.mask and use_mask):
        return placement.covered
    solid: Mask = placement.sample(sprite.mask) != 0
    return solid if placement.covered is None else solid & placement.covered

"""OS_SpriteOp. R0 is a reason, plus 256 for a user area and a name, or 512 for a user area and an address."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from riscos.errors import NotEmulated, RiscOSError
from riscos.files.catalogue import SPRITE
from riscos.mouse import PointerShape
from riscos.sprites import edits, plotting
from riscos.sprites.area import Area, already_exists, no_room
from riscos.sprites.edits import COLUMNS, ROWS, bad_row_or_column
from riscos.sprites.plotting import Scale
from riscos.sprites.screen_files import load_screen, save_screen
from riscos.sprites.sprite import HEADER_SIZE, Picture, Sprite, name_at, sprite_mode, stored_size
from riscos.sprites.transforming import Parallelogram, Transformed
from riscos.swi_table import Registers, swi
from riscos.vdu.canvas import Box
from riscos.vdu.graphics import FOREGROUND, Graphics
from riscos.vdu.palette import from_pixel, to_pixel
from riscos.vdu.shapes import Point

if TYPE_CHECKING:
    from riscos.machine import Machine

_SAVE_AREA_SIZE = 384


class Call:
    """The registers of one call, read as the area, sprite and position that they stand for."""

    def __init__(self, machine: "Machine", r: Registers) -> None:
        self.machine: Machine = machine
        self.memory = machine.memory
        self.graphics: Graphics = machine.vdu.graphics
        self.r: Registers = r
        self.in_system_area = r[0] < 256
        self.area: Area = machine.sprites.system_area if self.in_system_area else Area(machine.memory, r[1])

    def text(self, register: int) -> bytes:
        return self.memory.read_string(self.r[register])

    def sprite(self, register: int = 2) -> Sprite:
        return Sprite(self.memory, self.r[register]) if self.r[0] >= 512 else self.area.find(self.text(register))

    def corner(self) -> Point:
        return self.graphics.to_pixels(self.r[3], self.r[4])

    def scale(self) -> Scale:
        return Scale(*self.memory.read_words(self.r[6], 4)) if self.r[6] else Scale()

    def table(self, sprite: Sprite) -> bytes | None:
        return self.memory.read(self.r[7], 1 << sprite.mode.bits) if self.r[7] else None

    def pixel_of(self, sprite: Sprite) -> Point:
        if not sprite.image.bounds.holds(self.r[3], self.r[4]):
            raise bad_row_or_column()
        return self.r[3], self.r[4]

    def edit(self, change: Callable[[Picture], Picture]) -> None:
        sprite = self.sprite()
        self.area.replace(sprite, change(sprite.picture()))


@swi(0x2E, "OS_SpriteOp")
def sprite_op(machine: "Machine", r: Registers) -> None:
    if not 0 <= r[0] < 768 or r[0] & 0xFF not in REASONS:
        raise NotEmulated(f"OS_SpriteOp {r[0] & 0xFF if 0 <= r[0] < 768 else r[0]}")
    machine.vdu.has_drawn = True
    REASONS[r[0] & 0xFF](Call(machine, r))


def _read_area(call: Call) -> None:
    call.r[2:6] = call.area.header()


def _read_name(call: Call) -> None:
    addresses = list(call.area.addresses())
    if not 1 <= call.r[4] <= len(addresses):
        raise RiscOSError(0x86, "Sprite doesn't exist")
    name = name_at(call.memory, addresses[call.r[4] - 1])[: max(call.r[3] - 1, 0)]
    call.memory.write_string(call.r[2], name)
    call.r[3] = len(name)


def _get(call: Call, between_cursors: bool) -> None:
    graphics, r = call.graphics, call.r
    if between_cursors:
        box = Box.between(*graphics.previous, *graphics.current)
    else:
        box = Box.between(*graphics.to_pixels(r[4], r[5]), *graphics.to_pixels(r[6], r[7]))
    sprite = call.machine.sprites.get(call.area, call.text(2), box, with_palette=bool(r[3]))
    if not call.in_system_area:
        r[2] = sprite.address


def _create(call: Call) -> None:
    with_palette, width, height, mode = call.r[3], call.r[4], call.r[5], sprite_mode(call.r[6])
    if width <= 0 or height <= 0:
        raise RiscOSError(0x705, "Invalid width") if width <= 0 else RiscOSError(0x704, "Invalid height")
    call.area.check_room_for_new(call.text(2), stored_size(mode, width, height))
    palette = call.machine.sprites.palette_for(mode) if with_palette else b""
    call.area.add(call.text(2), Picture(mode, np.zeros((height, width), np.uint8), palette=palette))


def _select(call: Call) -> None:
    if call.in_system_area:
        call.machine.sprites.selected = call.sprite().name
    else:
        call.r[2] = call.sprite().address


def _copy(call: Call) -> None:
    picture = call.sprite().picture()
    if call.area.address_of(call.text(3)) is not None:
        raise already_exists()
    call.area.add(call.text(3), picture)


def _create_mask(call: Call) -> None:
    call.edit(lambda picture: replace(picture, mask=np.ones(picture.pixels.shape, bool)))


def _insert(call: Call, axis: int, count: int | None = None) -> None:
    count = call.r[4] if count is None else count
    sprite = call.sprite()
    width, height = sprite.width + count * (axis == COLUMNS), sprite.height + count * (axis == ROWS)
    if stored_size(sprite.mode, width, height) > call.area.header()[0]:
        raise no_room()
    call.edit(lambda picture: edits.insert(picture, axis, call.r[3], count))


def _append(call: Call) -> None:
    first, second = call.sprite(2), call.sprite(3)
    joined = edits.append(first.picture(), second.picture(), ROWS if call.r[4] else COLUMNS)
    name = first.name
    if first.address != second.address:
        call.area.delete(second.address)
    call.area.replace(call.area.find(name), joined)


def _read_information(call: Call) -> None:
    sprite = call.sprite()
    call.r[3:7] = sprite.width, sprite.height, int(sprite.mask is not None), sprite.mode.number


def _read_pixel(call: Call) -> None:
    sprite = call.sprite()
    call.r[5:7] = from_pixel(sprite.mode, sprite.image.read_pixel(*call.pixel_of(sprite)))


def _write_pixel(call: Call) -> None:
    sprite = call.sprite()
    sprite.image.write_pixel(*call.pixel_of(sprite), to_pixel(sprite.mode, call.r[5], call.r[6]))


def _read_mask(call: Call) -> None:
    sprite = call.sprite()
    point = call.pixel_of(sprite)
    call.r[5] = int(sprite.mask is None or sprite.mask.read_pixel(*point) != 0)


def _write_mask(call: Call) -> None:
    sprite = call.sprite()
    point = call.pixel_of(sprite)
    if sprite.mask:
        sprite.mask.write_pixel(*point, (1 << sprite.mode.bits) - 1 if call.r[5] else 0)


def _put_scaled(call: Call) -> None:
    sprite = call.sprite()
    plotting.put(call.graphics, sprite, call.corner(), call.r[5], call.scale(), call.table(sprite))


def _put_transformed(call: Call, only_mask: bool) -> None:
    sprite, flags = call.sprite(), call.r[3]
    source = sprite.image.bounds
    if flags & 2:
        edges = Box.between(*call.memory.read_words(call.r[4], 4))
        source = edges._replace(right=edges.right - 1, top=edges.top - 1)
    if flags & 1:
        shape = Parallelogram.from_corners(call.memory.read_words(call.r[6], 8))
    else:
        shape = Parallelogram.from_matrix(call.memory.read_words(call.r[6], 6), sprite, source)
    placement = Transformed(call.graphics, sprite, source, shape)
    if only_mask:
        plotting.put_mask_placed(call.graphics, sprite, placement)
    else:
        plotting.put_placed(call.graphics, sprite, placement, call.r[5], call.table(sprite))


def _set_pointer(call: Call) -> None:
    sprite, mouse, options = call.sprite(), call.machine.mouse, call.r[3]
    table = call.table(sprite) or bytes(range(256))
    if not options & 0x10:
        rows = tuple(bytes(table[pixel] & 3 for pixel in row[:32]) for row in sprite.picture().pixels[:32].tolist())
        mouse.shapes[options & 15] = PointerShape(rows, (max(call.r[4], 0), max(call.r[5], 0)))
    if not options & 0x20 and len(colours := sprite.colours() or ()) >= 4:
        mouse.colours[:] = colours[:4]
    if not options & 0x40:
        mouse.select_pointer(options & 15)


def _palette(call: Call) -> None:
    """R3 is -1 to ask about the palette, 0 to remove it, or else to add one."""
    sprite = call.sprite()
    if call.r[3] == -1:
        call.r[3:6] = (
            len(sprite.palette) // 8,
            sprite.address + HEADER_SIZE if sprite.palette else 0,
            sprite.mode.number,
        )
    else:
        palette = call.machine.sprites.palette_for(sprite.mode) if call.r[3] else b""
        call.edit(lambda picture: replace(picture, palette=palette))


def _put_character(call: Call) -> None:
    vdu = call.machine.vdu
    box = call.scale().box(call.corner(), 8, 8)
    if call.graphics.available:
        vdu.destination.graphics_text.draw_glyph(vdu.font.glyph(call.r[1] & 0xFF), box, call.graphics.inks[FOREGROUND])


def _switch_output(call: Call, to_mask: bool) -> None:
    sprite = call.sprite() if call.r[2] else None
    call.r[:4] = call.machine.sprites.switch_output(call.area, sprite, to_mask, call.r[3])


def _read_save_area_size(call: Call) -> None:
    call.r[3] = _SAVE_AREA_SIZE


REASONS: dict[int, Callable[[Call], None]] = {
    2: lambda call: save_screen(call.machine, call.text(2), with_palette=bool(call.r[3])),
    3: lambda call: load_screen(call.machine, call.text(2)),
    8: _read_area,
    9: lambda call: call.area.clear(),
    10: lambda call: call.area.load(call.machine.files.load(call.text(2))),
    11: lambda call: call.area.merge(call.machine.files.load(call.text(2))),
    12: lambda call: call.machine.files.save(call.text(2), call.area.to_file(), SPRITE),
    13: _read_name,
    14: partial(_get, between_cursors=True),
    15: _create,
    16: partial(_get, between_cursors=False),
    24: _select,
    25: lambda call: call.area.delete(call.sprite().address),
    26: lambda call: call.area.rename(call.sprite(), call.text(3)),
    27: _copy,
    28: lambda call: plotting.put(call.graphics, call.sprite(), call.graphics.current, call.r[5], Scale()),
    29: _create_mask,
    30: lambda call: call.edit(lambda picture: replace(picture, mask=None)),
    31: partial(_insert, axis=ROWS, count=1),
    32: partial(_insert, axis=ROWS, count=-1),
    33: lambda call: call.edit(partial(edits.flip, axis=ROWS)),
    34: lambda call: plotting.put(call.graphics, call.sprite(), call.corner(), call.r[5], Scale()),
    35: _append,
    36: _set_pointer,
    37: _palette,
    40: _read_information,
    41: _read_pixel,
    42: _write_pixel,
    43: _read_mask,
    44: _write_mask,
    45: partial(_insert, axis=COLUMNS, count=1),
    46: partial(_insert, axis=COLUMNS, count=-1),
    47: lambda call: call.edit(partial(edits.flip, axis=COLUMNS)),
    48: lambda call: plotting.put_mask(call.graphics, call.sprite(), call.graphics.current, Scale()),
    49: lambda call: plotting.put_mask(call.graphics, call.sprite(), call.corner(), Scale()),
    50: lambda call: plotting.put_mask(call.graphics, call.sprite(), call.corner(), call.scale()),
    51: _put_character,
    52: _put_scaled,
    54: lambda call: call.edit(lambda picture: replace(picture, first_bit=0)),
    55: partial(_put_transformed, only_mask=True),
    56: partial(_put_transformed, only_mask=False),
    57: partial(_insert, axis=ROWS),
    58: partial(_insert, axis=COLUMNS),
    60: partial(_switch_output, to_mask=False),
    61: partial(_switch_output, to_mask=True),
    62: _read_save_area_size,
}

"""The bundled demo, whose picture is worked out again here from its table of stars."""

import math

import numpy as np

from tests.support import PROJECT

LISTING = (PROJECT / "programs/Starfield.bas").read_bytes()
ROWS = 240


def expected_sky(result):
    memory, sky = result.basic.machine.memory, np.zeros((ROWS, 320), np.uint8)
    sine, cosine, gap, field, scales = map(result.variable, ("B%", "C%", "D%", "field%", "scales%"))
    for star in reversed(range(result.variable("stars%"))):
        x, y, z, shades = memory.read_words(field + 16 * star, 4)
        x, y = x * cosine - y * sine >> 12, y * cosine + x * sine >> 12
        for age in reversed(range(result.variable("dots%"))):
            scale = memory.read_word(scales + (z + age * gap & ~3))
            across, down = 160 + (x * scale >> 16), ROWS // 2 + (y * scale >> 16)
            if 0 <= across < 320 and 0 <= down < ROWS:
                sky[down, across] = memory.read_byte(shades + (z + age * gap >> 7) + 4 * age)
    return sky


def test_the_code_draws_each_star_and_its_trail(run):
    result = run(LISTING.replace(b"UNTIL FALSE", b"UNTIL angle>0.03:END"))
    assert result.errors == ""
    assert np.count_nonzero(result.pixels[:ROWS]) > 300
    assert np.array_equal(result.pixels[:ROWS], expected_sky(result))


def test_the_arrows_set_the_speed_and_the_roll(run):
    result = run(LISTING, keys="{down Up}{down Left}{wait 40}{Escape}")
    assert result.variable("wanted") > 50
    assert result.variable("angle") > math.radians(10)

"""--record."""

import tracemalloc
from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image, ImageSequence

from tests.in_a_window import post, until_centre_is

BLACK, RED, GREEN, BLUE, WHITE = (0, 0, 0), (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


def pictures():
    with Image.open("film.gif") as film:
        return [(np.array(each.convert("RGB")), each.info["duration"]) for each in ImageSequence.Iterator(film)]


def centres():
    return [(tuple(rgb[len(rgb) // 2, rgb.shape[1] // 2].tolist()), length) for rgb, length in pictures()]


@pytest.fixture
def film(headless):
    def record(program, *options):
        Path("prog.bas").write_text(program)
        return headless("--seed", "1", "--record", "film.gif", *options, "prog.bas")[0]

    return record


def test_each_picture_lasts_as_long_as_it_was_shown_and_has_its_own_palette(film):
    film("GCOL 129:CLG:A=INKEY(50):COLOUR 1,2:A=INKEY(2):COLOUR 1,0,0,255:TIME=0:REPEAT UNTIL TIME=30")
    assert centres() == [(RED, 500), (GREEN, 20), (BLUE, 300)]


def test_an_animation_has_every_frame_whole(film):
    film("MODE 13:FOR I%=0 TO 9:CLS:A=TIME:RECTANGLE FILL I%*40,0,39,39:WAIT:NEXT")
    for number, (rgb, length) in enumerate(frames := pictures()):
        assert (np.flatnonzero(rgb.any(axis=(0, 2))).tolist(), length) == ([*range(number * 20, number * 20 + 20)], 20)
    assert len(frames) == 10


@pytest.mark.parametrize("mode", [2, 7, 12, 15, 28])
def test_the_last_picture_is_the_screen_in_its_true_shape(film, mode):
    film(f'MODE {mode}:PRINT "one":A=INKEY(9):COLOUR 3:PRINT TAB(9,9)CHR$130"two"', "--screenshot", "shot.png")
    rgb, length = pictures()[-1]
    size = 640, {7: 500, 28: 480}.get(mode, 512)
    with Image.open("shot.png") as shot:
        assert np.array_equal(rgb, shot.convert("RGB").resize(size, Image.Resampling.NEAREST))
    assert length == 1000


def test_modes_of_other_sizes_are_in_the_middle_and_none_is_shrunk(film):
    film("FOR I=1 TO 3:READ M:MODE M:VDU 19,0,2^(I-1);0;:A=INKEY(10):NEXT\nDATA 27,31,12")
    assert centres() == [(RED, 100), (GREEN, 100), (BLUE, 100)]
    (first, _), (second, _), (third, _) = pictures()
    assert (first[60:540, 80:720] == RED).all()
    assert (second.shape, (second == GREEN).all()) == ((600, 800, 3), True)
    assert not (third == GREEN).all(axis=2).any()


def test_the_blank_start_does_not_set_the_size(film):
    film("A=INKEY(4):MODE 27:GCOL 129:CLG:A=INKEY(10)")
    assert (centres(), pictures()[0][0].shape) == ([(BLACK, 40), (RED, 100)], (480, 640, 3))


def test_colours_flash_while_the_program_waits(film):
    film("GCOL 128+8:CLG:A=INKEY(150)")
    assert centres() == [(BLACK, 500), (WHITE, 500), (BLACK, 500)]


def test_a_wait_longer_than_a_gif_can_hold_is_split(film):
    film("PRINT 1:FOR I=1 TO 3:A=INKEY(30000):NEXT")
    assert sum(length for _, length in pictures()) == 900_000


@pytest.mark.parametrize(
    ("ending", "options", "status"),
    [("X=1/0", [], 1), ("A=GET", [], 3), ("REPEAT UNTIL FALSE", ["--timeout", "0.3"], 124)],
)
def test_it_is_written_on_any_exit(film, ending, options, status):
    assert film(f"GCOL 129:CLG:{ending}", *options) == status
    assert centres() == [(RED, 1000)]


def test_memory_does_not_grow_with_its_length(film):
    peaks = []
    for frames in (1, 20, 120):
        tracemalloc.start()
        film(f"MODE 9:FOR I%=1 TO {frames}:GCOL 128+I% MOD 7:CLG:WAIT:NEXT")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < peaks[1] + 2_000_000


def test_a_replay_is_filmed_with_the_timing_of_the_recording(headless):
    Path("prog.bas").write_text("GCOL 129:CLG:A=GET:GCOL 130:CLG:REPEAT UNTIL INKEY(-1)")
    headless("--seed", "1", "--keys", "{wait 80}x{wait 40}{down Shift}", "--record-keys", "run.keys", "prog.bas")
    assert headless("--replay", "run.keys", "--record", "film.gif")[0] == 0
    assert centres() == [(RED, 800), (GREEN, 400)]


def test_in_a_window_it_is_written_when_that_is_closed(windowed):
    Path("prog.bas").write_text("GCOL 129:CLG:A=INKEY(40):GCOL 130:CLG:A=GET")

    def user():
        yield from until_centre_is(GREEN)
        post(pygame.QUIT)

    assert windowed(user, "--record", "film.gif", "prog.bas") == 0
    assert [colour for colour, _ in centres()][-2:] == [RED, GREEN]

"""What every bundled program must do."""

from pathlib import Path

import pytest
from PIL import Image

import riscbasic
from tests.support import PROJECT

LISTINGS = sorted((PROJECT / "programs").glob("*.bas"))
every_listing = pytest.mark.parametrize("listing", LISTINGS, ids=lambda listing: listing.stem)


def test_the_examples_option_gives_each_a_line(capsys):
    assert riscbasic.main(["--examples"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert [line.split()[0] for line in lines] == [listing.stem for listing in LISTINGS]
    assert "Plasma A plasma, poked into screen memory with two banks." in [" ".join(line.split()) for line in lines]
    assert max(map(len, lines)) < 80


def test_the_examples_option_tells_a_terminal_where_the_listings_are(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    assert riscbasic.main(["--examples"]) == 0
    assert capsys.readouterr().out.endswith(f"The listings are in {PROJECT / 'programs'}\n")


@every_listing
def test_it_names_and_describes_itself_and_would_fit_a_real_machine(listing):
    lines = listing.read_text("ascii").splitlines()
    assert lines[0] == f"REM >{listing.stem}"
    assert lines[1].startswith("REM ")
    assert lines[1].endswith(".")
    assert len(listing.stem) <= 10
    assert max(map(len, lines)) < 250


@every_listing
def test_escape_ends_it_and_leaves_the_machine_fit_for_use(listing, run, tmp_path):
    result = run(listing.read_bytes(), keys="{wait 10}{Escape}")
    assert (result.status, result.errors) == (0, "")
    screen = result.basic.machine.vdu.screen
    assert screen.bank_address(screen.drawn_bank) == screen.bank_address(screen.shown_bank)
    assert screen.destination.text.cursor_on
    assert list(tmp_path.iterdir()) == []


@every_listing
def test_stray_keys_do_no_harm_and_a_seeded_run_repeats(listing, tmp_path, monkeypatch):
    """A program that never read the keyboard would hold a key script up for good."""
    monkeypatch.chdir(tmp_path)
    options = ["--headless", "--seed", "2", "--timeout", "60", "--keys", "q{Return}{F9}{Left}{wait 20}{quit}"]
    for shot in ("first.png", "second.png"):
        assert riscbasic.main([*options, "--screenshot", shot, listing.stem]) == 0
    assert Path("first.png").read_bytes() == Path("second.png").read_bytes()
    assert len(Image.open("first.png").getcolors()) > 4

from functools import partial

import pytest

import riscbasic
from tests.in_a_window import run_in_a_window


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


@pytest.fixture
def headless(capsys):
    """Gives the command's status, stdout and stderr."""

    def run(*arguments):
        capsys.readouterr()
        status = riscbasic.main(["--headless", *map(str, arguments)])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def windowed(monkeypatch):
    return partial(run_in_a_window, monkeypatch)

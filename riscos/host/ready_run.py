"""A program that has been set up, and needs only a thread to run on."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from riscos.machine import Machine


class CannotRun(Exception):
    """The message is for the user."""


class ReadyRun(NamedTuple):
    machine: "Machine"
    title: str
    note: str  # for the title bar
    to_the_end: Callable[[], int]  # returns the exit status

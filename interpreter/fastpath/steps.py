"""The form that is translated: a graph of small steps over the walker's typed expressions, with no Python in it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from interpreter.runtime.expressions import Expression
from interpreter.runtime.statement import Statement
from interpreter.runtime.statements.routines import CallSite
from interpreter.runtime.values import Kind
from interpreter.runtime.variables import Variable


class Untranslatable(Exception):
    """The walker keeps this one."""


class Hidden(Variable):
    """A value that no program can name, such as a loop's limit or the subject of a CASE."""

    __slots__ = ()

    def __init__(self, kind: Kind) -> None:
        super().__init__("hidden")
        self.kind = kind


class Open(NamedTuple):
    """A loop or GOSUB that the walker would have on its stack. A translation knows this without keeping it."""

    opener: Statement
    limit: Expression | None = None
    step: Expression | None = None


class Do(NamedTuple):
    """A statement that has no say in what comes next."""

    statement: Statement


class Test(NamedTuple):
    """The step's first successor is for true, and its second for false."""

    condition: Expression
    counts: Open | None = None  # the FOR loop that goes round again if it is true


class Poll(NamedTuple):
    """A place where Escape and the host's other interruptions are noticed."""

    closes_loop: bool


class Finish(NamedTuple):
    """The end of a PROC, or of an FN with its result."""

    result: Expression | None


class Leave(NamedTuple):
    """Back to the walker, which carries on from that statement."""

    statement: Statement


Operation = Do | Test | Poll | Finish | Leave | None


@dataclass
class Usage:
    """What a step can see and change. `borrowed` are the variables that must be in their cells, by name."""

    read: set[str] = field(default_factory=set)
    assigned: set[Variable] = field(default_factory=set)
    borrowed: set[str] = field(default_factory=set)
    calls: list[CallSite] = field(default_factory=list)
    touches_machine: bool = False
    is_lengthy: bool = False
    late_locals: set[Variable] = field(default_factory=set)  # of a LOCAL that is not at the start of its routine

    @property
    def written(self) -> set[str]:
        return {variable.name for variable in self.assigned if not isinstance(variable, Hidden)}

    def add(self, other: "Usage") -> None:
        self.read |= other.read
        self.assigned |= other.assigned
        self.borrowed |= other.borrowed
        self.calls += other.calls
        self.touches_machine |= other.touches_machine
        self.is_lengthy |= other.is_lengthy
        self.late_locals |= other.late_locals


@dataclass(eq=False)
class Step:
    """`source` is the statement to blame for an error, and `frames` are what is open at that moment."""

    source: Statement
    frames: tuple[Open, ...]
    operation: Operation = None
    successors: list["Step"] = field(default_factory=list)
    usage: Usage = field(default_factory=Usage)


def in_order(entry: Step) -> list[Step]:
    """Each step comes before its successors, but for the jumps that close loops, and true before false."""
    finished, seen = [], {entry}
    path: list[tuple[Step, Iterator[Step]]] = [(entry, reversed(entry.successors))]
    while path:
        step = next((each for each in path[-1][1] if each not in seen), None)
        if step is None:
            finished.append(path.pop()[0])
        else:
            seen.add(step)
            path.append((step, reversed(step.successors)))
    return finished[::-1]

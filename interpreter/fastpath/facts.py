"""What is certain at one point of a translation. Each fact can save a test at run time."""

import operator
import sys
from collections.abc import Iterable
from typing import Any, NamedTuple, Protocol

from interpreter.runtime.expressions import Expression
from interpreter.runtime.operations import Binary, Comparison
from interpreter.runtime.values import Kind
from interpreter.runtime.variables import Variable

LOWEST, HIGHEST = -0x80000000, 0x7FFFFFFF


class Bounds(NamedTuple):
    """Both are included. They are integers for an integer, and reals for a real."""

    low: Any
    high: Any

    def holds(self, value: float) -> bool:
        return bool(self.low <= value <= self.high)


ANY_INTEGER, ANY_REAL = Bounds(LOWEST, HIGHEST), Bounds(-sys.float_info.max, sys.float_info.max)
_OPPOSITE: dict[object, object] = {operator.lt: operator.ge, operator.le: operator.gt, operator.eq: operator.ne}
_OPPOSITE |= {second: first for first, second in _OPPOSITE.items()}
_MIRRORED: dict[object, object] = {operator.lt: operator.gt, operator.le: operator.ge}
_MIRRORED |= {second: first for first, second in _MIRRORED.items()}


class Scope(Protocol):
    def is_private(self, variable: Variable) -> bool: ...

    def bounds_of(self, expression: Expression) -> Bounds: ...


class Facts(NamedTuple):
    """`bounds` are only of private variables, which nothing outside the translation can change."""

    bounds: dict[Variable, Bounds]
    # The machine has not been called since interruptions were last noticed, so the program cannot have caused one.
    is_calm: bool

    def of(self, variable: Variable) -> Bounds:
        return self.bounds.get(variable) or _widest(variable)

    def setting(self, variable: Variable, bounds: Bounds) -> "Facts":
        return self._replace(bounds={**self.bounds, variable: bounds})

    def narrowing(self, variable: Variable, bounds: Bounds) -> "Facts":
        """What cannot be so at all is in code that never runs, and is ignored."""
        known = self.of(variable)
        low, high = max(known.low, bounds.low), min(known.high, bounds.high)
        return self.setting(variable, Bounds(low, high)) if low <= high else self

    def forgetting(self, variables: set[Variable]) -> "Facts":
        return self._replace(bounds={each: known for each, known in self.bounds.items() if each not in variables})

    def covers(self, other: "Facts") -> bool:
        return self.is_calm <= other.is_calm and all(
            all(map(known.holds, other.of(variable))) for variable, known in self.bounds.items()
        )

    def widened_to(self, other: "Facts") -> "Facts":
        """A bound that has moved once may move for ever, so it is given up, but for a sign."""
        bounds = {}
        for variable, (low, high) in self.bounds.items():
            later, widest = other.of(variable), _widest(variable)
            low = low if later.low >= low else type(low)(0) if later.low >= 0 else widest.low
            bounds[variable] = Bounds(low, high if later.high <= high else widest.high)
        return Facts(bounds, self.is_calm and other.is_calm)

    def given(self, condition: Expression, holds: bool, scope: Scope) -> "Facts":
        """Once the condition is known to be true, or false."""
        if not isinstance(condition, Binary):
            return self
        left, right = condition.left, condition.right
        if condition.function is (operator.and_ if holds else operator.or_):
            return self.given(left, holds, scope).given(right, holds, scope)
        if not (isinstance(condition, Comparison) and left.kind is right.kind is Kind.INTEGER):
            return self
        relation, facts = condition.function if holds else _OPPOSITE[condition.function], self
        for subject, other in ((left, right), (right, left)):
            if isinstance(subject, Variable) and scope.is_private(subject):
                facts = facts.narrowing(subject, _satisfying(relation, scope.bounds_of(other)))
            relation = _MIRRORED.get(relation, relation)
        return facts


def merged(paths: Iterable[Facts]) -> Facts:
    """What holds whichever of these paths was taken."""
    every = list(paths)
    bounds = {
        variable: Bounds(min(each.of(variable).low for each in every), max(each.of(variable).high for each in every))
        for variable in every[0].bounds
    }
    return Facts(bounds, all(each.is_calm for each in every))


def _widest(variable: Variable) -> Bounds:
    return ANY_REAL if variable.kind is Kind.REAL else ANY_INTEGER


def _satisfying(relation: object, other: Bounds) -> Bounds:
    choices: dict[object, Bounds] = {
        operator.lt: Bounds(LOWEST, other.high - 1),
        operator.le: Bounds(LOWEST, other.high),
        operator.gt: Bounds(other.low + 1, HIGHEST),
        operator.ge: Bounds(other.low, HIGHEST),
        operator.eq: other,
    }
    return choices.get(relation, ANY_INTEGER)

"""The nodes for operators and functions.

Most operands are variables or constants, and a Python call costs more than the arithmetic. So a node first looks in
its operand's cell, and evaluates the operand only if that is empty or zero. The subclasses also do the usual case of
their operator in line. `function` is always the whole rule.
"""

from collections.abc import Callable
from math import trunc
from typing import Any

from interpreter.runtime.arithmetic import LARGEST_INTEGER_FACTOR, comparable, multiply, within_range
from interpreter.runtime.expressions import Constant, Expression
from interpreter.runtime.values import CONVERT, Kind, Value, to_integer
from interpreter.runtime.variables import cell_of

Operator = Callable[[Any, Any], Any]
_LOWEST_FACTOR = -LARGEST_INTEGER_FACTOR


class Unary(Expression):
    __slots__ = ("_cell", "function", "operand")

    def __init__(self, kind: Kind, function: Callable[[Any], Value], operand: Expression) -> None:
        self.kind = kind
        self.function = function
        self.operand, self._cell = operand, cell_of(operand)

    def evaluate(self) -> Value:
        function = self.function
        return function(self._cell.value or self.operand.evaluate())


class Truncation(Unary):
    """From a number to an integer."""

    __slots__ = ()

    def evaluate(self) -> int:
        value = self._cell.value or self.operand.evaluate()
        if type(value) is int:
            return value
        return trunc(value) if value < 2e9 and value > -2e9 else to_integer(value)


class Binary(Expression):
    __slots__ = ("_left_cell", "_right_cell", "function", "left", "right")

    def __init__(self, kind: Kind, function: Operator, left: Expression, right: Expression) -> None:
        self.kind = kind
        self.function = function
        self.left, self._left_cell = left, cell_of(left)
        self.right, self._right_cell = right, cell_of(right)

    def evaluate(self) -> Any:
        function = self.function
        return function(self._left_cell.value or self.left.evaluate(), self._right_cell.value or self.right.evaluate())


class Sum(Binary):
    __slots__ = ()

    def evaluate(self) -> Any:
        total = (self._left_cell.value or self.left.evaluate()) + (self._right_cell.value or self.right.evaluate())
        return total if total < 0x3FFFFFFF and total > -0x3FFFFFFF else within_range(total)


class Difference(Binary):
    __slots__ = ()

    def evaluate(self) -> Any:
        total = (self._left_cell.value or self.left.evaluate()) - (self._right_cell.value or self.right.evaluate())
        return total if total < 0x3FFFFFFF and total > -0x3FFFFFFF else within_range(total)


class Product(Binary):
    __slots__ = ()

    def evaluate(self) -> Any:
        left, right = self._left_cell.value or self.left.evaluate(), self._right_cell.value or self.right.evaluate()
        if _LOWEST_FACTOR <= left <= LARGEST_INTEGER_FACTOR and _LOWEST_FACTOR <= right <= LARGEST_INTEGER_FACTOR:
            return left * right
        return multiply(left, right)


class Shortcut(Binary):
    """`plain` is Python's own operator."""

    __slots__ = ("_plain",)

    def __init__(self, kind: Kind, function: Operator, left: Expression, right: Expression, plain: Operator) -> None:
        super().__init__(kind, function, left, right)
        self._plain = plain


class RealOperation(Shortcut):
    __slots__ = ()

    def evaluate(self) -> Any:
        left, right = self._left_cell.value or self.left.evaluate(), self._right_cell.value or self.right.evaluate()
        plain = self._plain
        try:
            result = plain(left, right)
        except ZeroDivisionError:
            return self.function(left, right)
        return result if result < 1e308 and result > -1e308 else self.function(left, right)


class Division(Shortcut):
    """DIV or MOD."""

    __slots__ = ()

    def evaluate(self) -> Any:
        left, right = self._left_cell.value or self.left.evaluate(), self._right_cell.value or self.right.evaluate()
        function = self._plain if left >= 0 and right > 0 else self.function
        return function(left, right)


class Comparison(Binary):
    __slots__ = ()

    def evaluate(self) -> int:
        holds = self.function
        if holds(self._left_cell.value or self.left.evaluate(), self._right_cell.value or self.right.evaluate()):
            return -1
        return 0


class UntypedComparison(Binary):
    __slots__ = ()

    def evaluate(self) -> int:
        left = self.left.evaluate()
        return -1 if self.function(left, comparable(left, self.right.evaluate())) else 0


def converted(expression: Expression, kind: Kind) -> Expression:
    """The expression as that kind. A mismatch is an error only once it has been evaluated."""
    known = expression.kind
    if kind in (known, Kind.ANY) or (kind is Kind.NUMBER and known in (Kind.INTEGER, Kind.REAL)):
        return expression
    if kind is Kind.REAL and isinstance(expression, Constant) and known is Kind.INTEGER:
        return Constant(float(expression.value))
    if kind is Kind.INTEGER and known in (Kind.REAL, Kind.NUMBER):
        return Truncation(kind, to_integer, expression)
    is_number = known in (Kind.INTEGER, Kind.NUMBER)
    return Unary(kind, float if kind is Kind.REAL and is_number else CONVERT[kind], expression)

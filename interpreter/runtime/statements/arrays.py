"""DIM, and arithmetic on whole arrays."""

import operator
from collections.abc import Callable
from math import isfinite, prod
from typing import TYPE_CHECKING, Any

from interpreter.runtime import arithmetic
from interpreter.runtime.errors import subscript_out_of_range, syntax_error, type_mismatch
from interpreter.runtime.expressions import Lengthy
from interpreter.runtime.operations import converted
from interpreter.runtime.stack import FRAME_BYTES, CallFrame
from interpreter.runtime.statement import Action, Compute, Statement, StatementBuilder, Step, failing
from interpreter.runtime.values import CONVERT, Kind, Value
from interpreter.runtime.variables import Array, ArrayVariable
from interpreter.runtime.workspace import Reservation
from interpreter.syntax.nodes import Node
from riscos import RiscOSError, signed

if TYPE_CHECKING:
    from interpreter.runtime.builder import Builder

Operand = Callable[[Array], list[Any]]  # gives one value for each element of the array being assigned

_ELEMENT_SIZES = {Kind.INTEGER: 4, Kind.REAL: 5, Kind.STRING: 5}
_OPERATIONS: dict[Kind, dict[str, Callable[[Any, Any], Any]]] = {
    Kind.INTEGER: {
        "+": arithmetic.add,
        "-": arithmetic.subtract,
        "*": lambda left, right: signed(left * right),
        "/": arithmetic.quotient,
    },
    Kind.REAL: {"+": arithmetic.add, "-": arithmetic.subtract, "*": arithmetic.multiply, "/": arithmetic.divide},
    Kind.STRING: {"+": arithmetic.join},
}
# Python's own are much quicker, and give the same numbers so long as none overflows.
_UNCHECKED = {"+": operator.add, "-": operator.sub, "*": operator.mul}


class NewArray:
    """One array of a DIM."""

    def __init__(self, build: "Builder", node: Node) -> None:
        self.variable = build.array(node)
        self.limits = [build.integer(child) for child in node.children[1:]]
        self._workspace = build.basic.workspace
        self._stack = build.basic.stack

    def __call__(self) -> None:
        self.require_undimensioned()
        limits, stack = [limit.evaluate() for limit in self.limits], self._stack
        call = next((frame for frame in reversed(stack) if isinstance(frame, CallFrame)), None)
        if self.variable.value is None or call is None:
            self._make(limits, len(stack), self._workspace.allocate)
        else:
            call.saved.append((Reservation(self._workspace), self.make_local(limits, len(stack))))

    def require_undimensioned(self) -> None:
        if self.variable.value is not None and self.variable.value.shape:
            raise RiscOSError(10, "Arrays cannot be redimensioned")

    def make_local(self, limits: list[int], depth: int) -> int:
        """Returns the room that it takes, which the call gives back. `depth` is the stack's."""
        return self._make(limits, depth, self._workspace.reserve)

    def _make(self, limits: list[int], depth: int, take_room: Callable[[int, int], object]) -> int:
        shape = tuple([limit + 1 for limit in limits])
        if min(shape) < 1:
            raise RiscOSError(10, "Impossible dimension")
        size = prod(shape) * _ELEMENT_SIZES[self.variable.kind]
        take_room(size, depth * FRAME_BYTES)
        self.variable.value = Array(self.variable.kind, shape)
        return size


class Dim(Action):
    __slots__ = ("arrays",)

    def __init__(self, build: "Builder", node: Node) -> None:
        steps = [
            NewArray(build, item) if item.rule == "dim_array" else _dim_block(build, item) for item in node.children
        ]
        super().__init__(*steps)
        arrays = [step for step in steps if isinstance(step, NewArray)]
        self.arrays = arrays if arrays == steps else None


def _dim_block(build: "Builder", node: Node) -> Step:
    variable, last_byte = build.basic.variables.scalar(node.children[0].value), build.integer(node.children[1])
    basic = build.basic

    def dim() -> None:
        if variable.kind is Kind.STRING:
            raise type_mismatch("numeric variable")
        size = last_byte.evaluate() + 1
        if size < 0:
            raise RiscOSError(10, "Can't DIM negative amount")
        variable.value = CONVERT[variable.kind](basic.workspace.allocate(size, basic.stack.bytes_used))

    return dim


def _matching(source: ArrayVariable, target: ArrayVariable) -> Array:
    array = source.dimensioned()
    if source.kind is not target.kind:
        raise RiscOSError(6, "Type mismatch between arrays")
    return array


def _wrong_size() -> RiscOSError:
    return RiscOSError(6, "Can't assign to array of this size")


def _operand(build: "Builder", node: Node, target: ArrayVariable) -> Operand:
    if node.rule != "array":
        scalar = converted(build.expression(node), target.kind)
        return lambda result: [scalar.evaluate()] * len(result.items)
    source = build.array(node)

    def elements(result: Array) -> list[Any]:
        array = _matching(source, target)
        if array.shape != result.shape:
            raise _wrong_size()
        return array.items

    return elements


def _combined(kind: Kind, left: list[Any], symbol: str, right: list[Any]) -> list[Any]:
    if kind is not Kind.STRING and symbol in _UNCHECKED:
        items = list(map(_UNCHECKED[symbol], left, right))
        if isfinite(sum(items)) if kind is Kind.REAL else min(items) >= -0x80000000 and max(items) <= 0x7FFFFFFF:
            return items
    return list(map(_OPERATIONS[kind][symbol], left, right))


def _elementwise(build: "Builder", target: ArrayVariable, left: Node, symbol: str, right: Node) -> Statement:
    if "binary" in (left.rule, right.rule) or symbol not in _OPERATIONS[Kind.REAL]:
        return failing(syntax_error())
    if "array" not in (left.rule, right.rule):
        return failing(type_mismatch("array"))
    if symbol not in _OPERATIONS[target.kind]:
        return failing(type_mismatch("number"))
    first, second = _operand(build, left, target), _operand(build, right, target)

    def assign() -> None:
        build.machine.interrupts.service()
        result = target.dimensioned()
        result.items[:] = _combined(target.kind, first(result), symbol, second(result))

    return Action(assign)


def _fill_from_list(build: "Builder", target: ArrayVariable, nodes: list[Node]) -> Statement:
    values = [converted(build.expression(node), target.kind) for node in nodes]

    def assign() -> None:
        items = target.dimensioned().items
        for index, value in enumerate(values):
            if index == len(items):
                raise subscript_out_of_range()
            items[index] = value.evaluate()

    return Action(assign)


def _fill(array: Array, value: Value) -> None:
    array.items[:] = [value] * len(array.items)


def _assign_array(build: "Builder", node: Node) -> Statement:
    target, (first, *rest) = build.array(node.children[0]), node.children[1:]
    if rest:
        return _fill_from_list(build, target, [first, *rest])
    if first.rule == "binary":
        return _elementwise(build, target, *first.children)
    if first.rule == "negation" and first.children[0].rule == "array":
        return _elementwise(build, target, Node("number", ["0"]), "-", first.children[0])
    if first.rule != "array":
        return Compute(_fill, [Lengthy(Kind.ANY, target.dimensioned), converted(build.expression(first), target.kind)])
    source = _operand(build, first, target)

    def assign() -> None:
        result = target.dimensioned()
        result.items[:] = source(result)

    return Action(assign)


def _change_array(build: "Builder", node: Node) -> Statement:
    array, symbol, amount = node.children
    amount = amount if amount.rule == "array" else Node("group", [amount])
    return _elementwise(build, build.array(array), array, symbol[0], amount)


def _matrix_product(build: "Builder", node: Node) -> Statement:
    target, first, second = (build.array(child) for child in node.children)
    interrupts = build.machine.interrupts

    def assign() -> None:
        result, left, right = target.dimensioned(), _matching(first, target), _matching(second, target)
        if target.kind is Kind.STRING:
            raise type_mismatch("numeric array")
        # A vector on the left is a row, and one on the right is a column.
        inner, shape = right.shape[0], left.shape[:-1] + right.shape[1:]
        if max(len(left.shape), len(right.shape)) != 2 or left.shape[-1] != inner:
            raise RiscOSError(6, "Type mismatch between arrays")
        if shape != result.shape:
            raise _wrong_size()
        width = len(right.items) // inner
        columns = [right.items[column::width] for column in range(width)]
        fit: Callable[[Any], Any] = signed if target.kind is Kind.INTEGER else arithmetic.checked
        products = []
        for start in range(0, len(left.items), inner):
            row = left.items[start : start + inner]
            products += [fit(sum(map(operator.mul, row, column))) for column in columns]
            if interrupts.pending:
                interrupts.service()
        result.items[:] = products

    return Action(assign)


BUILDERS: dict[str, StatementBuilder] = {
    "dim": Dim,
    "assign_array": _assign_array,
    "change_array": _change_array,
    "matrix_product": _matrix_product,
}

"""The walker's expression nodes as Python expressions."""

import struct
from collections.abc import Callable
from typing import Any, NoReturn

from interpreter.fastpath.python_code import HIGHEST, LOWEST, SMALL, Code, constant, once, settled
from interpreter.fastpath.python_names import Names
from interpreter.fastpath.python_operators import NUMERIC, SIGNS, Operators
from interpreter.runtime import arithmetic
from interpreter.runtime.expressions import Apply, Constant, Expression
from interpreter.runtime.operations import Binary, Unary, UntypedComparison
from interpreter.runtime.places import Element, Indirection
from interpreter.runtime.statements.routines import ArrayArgument, CallSite, FunctionCall
from interpreter.runtime.values import Kind, to_integer
from interpreter.runtime.variables import ArrayVariable, Variable
from riscos import APPLICATION_START, SCREEN_END, SCREEN_START, Memory, signed

_WORD = struct.Struct("<i")
_read_word, _write_word = _WORD.unpack_from, _WORD.pack_into


def bad_subscripts(variable: ArrayVariable, dimensions: int, *subscripts: int) -> NoReturn:
    """Has the walker raise its error for these first subscripts."""
    Element(variable, [Constant(signed(each)) for each in (*subscripts, *[0] * dimensions)[:dimensions]]).evaluate()
    raise AssertionError("the subscripts were in range")


class Misfit:
    """Stands for the elements of an array that is missing, or does not have the one dimension that is used."""

    def __init__(self, variable: ArrayVariable) -> None:
        self._variable = variable

    def __getitem__(self, subscript: int) -> NoReturn:
        bad_subscripts(self._variable, 1, min(subscript, HIGHEST))


def _compare(function: Callable[[Any, Any], bool], left: Any, right: Any) -> bool:
    return function(left, arithmetic.comparable(left, right))


class Expressions:
    """`callee` gives the name of a routine's function and the kind of its result. `depth` is the stack's, in Python."""

    def __init__(self, names: Names, callee: Callable[[CallSite], tuple[str, Kind]]) -> None:
        self._names = names
        self._callee = callee
        self.operators = Operators(names)
        self.depth = ""
        self.bounds: dict[Variable, tuple[int, int]] = {}

    def value(self, expression: Expression) -> Code:
        return settled(self._unsettled(expression), self._names)

    def _unsettled(self, expression: Expression) -> Code:
        names = self._names
        match expression:
            case Constant():
                return constant(expression.value)
            case Variable() if names.exists(expression):
                return Code(
                    names.variable(expression), expression.kind, True, *self.bounds.get(expression, (LOWEST, HIGHEST))
                )
            case Variable():
                return Code(f"{names.of(expression)}.evaluate()", expression.kind)
            case Element():
                return Code(self._read_element(expression), expression.kind)
            case Indirection():
                return self.read_memory(expression, *once(self.address(expression), names))
            case FunctionCall():
                return self.call(expression.site)
            case ArrayArgument():
                array = names.of(expression.variable)
                return Code(f"({array}.value or {array}.dimensioned())", Kind.ANY)
            case UntypedComparison():
                return self._untyped_comparison(expression)
            case Unary() if expression.function is to_integer and (whole := self._whole_product(expression.operand)):
                return whole
            case Unary():
                operands = [expression.operand]
            case Binary():
                operands = [expression.left, expression.right]
            case _:
                assert isinstance(expression, Apply)
                operands = list(expression.operands)
        return self.operators.apply(expression.function, expression.kind, [self._unsettled(each) for each in operands])

    def call(self, site: CallSite) -> Code:
        name, kind = self._callee(site)
        return Code(f"{name}({', '.join([self.depth, *(self.value(each).text for each in site.arguments)])})", kind)

    def _untyped_comparison(self, comparison: UntypedComparison) -> Code:
        left, right = self.value(comparison.left), self.value(comparison.right)
        if left.kind is right.kind is Kind.STRING or (left.kind in NUMERIC and right.kind in NUMERIC):
            return self.operators.apply(comparison.function, Kind.INTEGER, [left, right])
        truth = f"{self._names.of(_compare)}({self._names.of(comparison.function)}, {left.text}, {right.text})"
        return Code(f"(-1 if {truth} else 0)", Kind.INTEGER, low=-1, high=0, truth=truth)

    def _whole_product(self, expression: Expression) -> Code | None:
        """An integer wanted from A%*B%+C%. If it is small, it does not matter whether the product became a real."""
        leaves: list[Expression] = []
        shape = _product_shape(expression, leaves)
        if shape is None:
            return None
        codes = [self.value(leaf) for leaf in leaves]
        firsts, laters = zip(*(once(code, self._names) for code in codes), strict=True)
        again = iter(code._replace(text=later, truth="") for code, later in zip(codes, laters, strict=True))

        def exactly(part: Expression) -> Code:
            if part.kind is Kind.INTEGER:
                return next(again)
            assert isinstance(part, Binary)
            return self.operators.apply(part.function, part.kind, [exactly(part.left), exactly(part.right)])

        slow, total = self.operators.apply(to_integer, Kind.INTEGER, [exactly(expression)]), self._names.fresh()
        return Code(
            f"({total} if {-SMALL} < ({total} := {shape.format(*firsts)}) < {SMALL} else {slow.text})", Kind.INTEGER
        )

    def _subscript(self, expression: Expression) -> Code:
        """A subscript that only just overflows is far out of range, wrapped or not."""
        code = self._unsettled(expression)
        return code if code.low > LOWEST - SMALL and code.high < HIGHEST + SMALL else settled(code, self._names)

    def look_up(self, variable: ArrayVariable, dimensions: int) -> list[str]:
        items, cell = self._names.array(variable, dimensions), self._names.of(variable)
        sizes = "".join(f"{items}{dimension}, " for dimension in range(dimensions))
        return [
            f"array = {cell}.value",
            f"if array and len(array.shape) == {dimensions}: {items} = array.items; {sizes}= array.shape",
            f"else: {items} = {self._names.of(Misfit)}({cell}); {sizes}= {(0,) * dimensions}",
        ]

    def _read_element(self, element: Element) -> str:
        items = self._names.array(element.variable, len(element.subscripts))
        if len(element.subscripts) > 1 or _may_act(element.subscripts[0]):
            return f"{items}[{self.index(element)}]"
        # The list itself refuses a subscript that is too high.
        subscript = self._subscript(element.subscripts[0])
        if subscript.low >= 0:
            return f"{items}[{subscript.text}]"
        first, value = once(subscript, self._names)
        return f"{items}[{value} if {first} >= 0 else {HIGHEST}]"

    def index(self, element: Element) -> str:
        """Where it is in its array's list, once each subscript has been checked."""
        names, dimensions = self._names, len(element.subscripts)
        items, index = names.array(element.variable, dimensions), ""
        so_far = [names.of(element.variable), str(dimensions)]
        for dimension, expression in enumerate(element.subscripts):
            subscript = self._subscript(expression)
            first, value = once(subscript, names)
            so_far.append(value)
            test = f"{'0 <= ' * (subscript.low < 0)}{first} < {items}{dimension}"
            if not subscript.is_safe and dimension == 0:
                # A missing array is reported before anything in its subscript happens.
                test = f"({items}0 or {so_far[0]}.dimensioned()) and {test}"
            checked = f"({value} if {test} else {names.of(bad_subscripts)}({', '.join(so_far)}))"
            index = f"({index} * {items}{dimension} + {checked})" if index else checked
        return index

    def address(self, target: Indirection) -> Code:
        """It is not wrapped, since one that needs wrapping is not in plain memory either."""
        return self._unsettled(target.address)

    def _in_plain_memory(self, target: Indirection, first: str, address: str, size: int) -> str:
        application = f"{APPLICATION_START} <= {first} <= {target.memory.application_end - size}"
        return f"{application} or {SCREEN_START} <= {address} <= {SCREEN_END - size}"

    def read_memory(self, target: Indirection, first: str, address: str) -> Code:
        names, read = self._names, target.access.read
        data, slow = (
            names.of(target.memory.data),
            f"{names.of(read)}({names.of(target.memory)}, {names.of(signed)}({{}}))",
        )
        if read is Memory.read_byte:
            test = self._in_plain_memory(target, first, address, 1)
            return Code(f"({data}[{address}] if {test} else {slow.format(address)})", Kind.INTEGER, low=0, high=255)
        if read is Memory.read_word:
            quick, test = (
                f"{names.of(_read_word)}({data}, {address})[0]",
                self._in_plain_memory(target, first, address, 4),
            )
            return Code(f"({quick} if {test} else {slow.format(address)})", Kind.INTEGER)
        return Code(slow.format(first), target.kind)

    def write_memory(self, target: Indirection, address: str, value: Code) -> list[str]:
        """The lines that store a simple value at a simple address."""
        names, write = self._names, target.access.write
        data = names.of(target.memory.data)
        slow = f"{names.of(write)}({names.of(target.memory)}, {names.of(signed)}({address}), {value.text})"
        if write is Memory.write_byte:
            size, quick = 1, f"{data}[{address}] = {value.text}" + " & 255" * (value.low < 0 or value.high > 255)
        elif write is Memory.write_word:
            size, quick = 4, f"{names.of(_write_word)}({data}, {address}, {value.text})"
        else:
            return [slow]
        return [f"if {self._in_plain_memory(target, address, address, size)}: {quick}", f"else: {slow}"]


def _may_act(expression: Expression) -> bool:
    """Whether it is more than a sum of variables, whose evaluation nobody could notice."""
    if isinstance(expression, Binary) and expression.function in SIGNS and expression.kind is Kind.INTEGER:
        return _may_act(expression.left) or _may_act(expression.right)
    return not (isinstance(expression, Constant) or (isinstance(expression, Variable) and expression.value is not None))


def _product_shape(expression: Expression, leaves: list[Expression]) -> str | None:
    """A format for one product of integers, with integers added to it or taken away, and None for anything else."""
    if not isinstance(expression, Binary) or expression.kind is not Kind.NUMBER:
        return None
    left, right = expression.left, expression.right
    if expression.function is arithmetic.multiply and left.kind is right.kind is Kind.INTEGER:
        leaves += [left, right]
        return "{} * {}"
    if expression.function not in SIGNS or Kind.INTEGER not in (left.kind, right.kind):
        return None
    if left.kind is Kind.INTEGER:
        leaves.append(left)
        inner = _product_shape(right, leaves)
        return inner and f"{{}} {SIGNS[expression.function]} ({inner})"
    inner = _product_shape(left, leaves)
    leaves.append(right)
    return inner and f"{inner} {SIGNS[expression.function]} {{}}"

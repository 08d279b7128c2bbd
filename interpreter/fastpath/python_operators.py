"""Operators and functions in Python. Each does the usual case itself, and calls the walker's for the rest."""

import math
import operator
import sys
from collections.abc import Callable
from typing import Any

from interpreter.fastpath.flow import stepped
from interpreter.fastpath.python_code import HIGHEST, LOWEST, SMALL, Code, constant, once, settled
from interpreter.fastpath.python_names import Names
from interpreter.runtime import arithmetic, functions, strings, values
from interpreter.runtime.statements.loops import past_limit
from interpreter.runtime.values import LONGEST_STRING, Kind

INTEGER, REAL, STRING, NUMBER, ANY = Kind.INTEGER, Kind.REAL, Kind.STRING, Kind.NUMBER, Kind.ANY
NUMERIC = (INTEGER, REAL, NUMBER)
Function = Callable[..., Any]

SIGNS: dict[Function, str] = {operator.add: "+", arithmetic.add: "+", operator.sub: "-", arithmetic.subtract: "-"}
COMPARISONS: dict[Function, str] = {
    operator.eq: "==",
    operator.ne: "!=",
    operator.lt: "<",
    operator.le: "<=",
    operator.gt: ">",
    operator.ge: ">=",
}
_BITWISE: dict[Function, str] = {operator.and_: "&", operator.or_: "|", operator.xor: "^"}
# Each function with the plain one that it comes to, and the test on its argument `{}` under which it does.
_GUARDED: dict[Function, tuple[Function, str]] = {
    functions.PURE[name].compute: plain
    for name, plain in {
        "SIN": (math.sin, "-8e6 < {} < 8e6"),
        "COS": (math.cos, "-8e6 < {} < 8e6"),
        "TAN": (math.tan, "-8e6 < {} < 8e6"),
        "SQR": (math.sqrt, "{} >= 0.0"),
        "EXP": (math.exp, "{} < 700.0"),
        "LN": (math.log, "{} > 0.0"),
        "LOG": (math.log10, "{} > 0.0"),
        "INT": (math.floor, "-2e9 < {} < 2e9"),
    }.items()
}
_LARGEST_RESULTS: dict[Function, float] = {
    math.sin: 1.0,
    math.cos: 1.0,
    math.sqrt: 1e155,
    math.log: 1e3,
    math.log10: 1e3,
}


class Operators:
    def __init__(self, names: Names) -> None:
        self._names = names

    def apply(self, function: Function, kind: Kind, operands: list[Code]) -> Code:
        """`kind` is what the walker knows of the result. More may be known here, where an FN's type has been found."""
        if function is arithmetic.add_or_join and ANY not in (kinds := {each.kind for each in operands}):
            function = arithmetic.join if kinds == {STRING} else function if STRING in kinds else arithmetic.add
        if function in (*SIGNS, arithmetic.multiply, arithmetic.divide):
            return self._arithmetic(function, *operands)
        if function is arithmetic.power and operands[0].kind is REAL and operands[1].constant == 2:
            base = operands[0]
            return Code(
                "({} * {})".format(*once(base, self._names)), REAL, base.is_safe, largest=_largest(base, "*", base)
            )
        operands = [settled(each, self._names) for each in operands]
        written = None
        if len(operands) == 1:
            written = self._conversion(function, *operands) or self._of_one(function, kind, *operands)
        elif len(operands) == 2:
            written = self._of_two(function, kind, *operands)
        elif function is strings.middle:
            written = self._middle(*operands)
        return written or self._call(function, kind, operands)

    def _call(self, function: Function, kind: Kind, operands: list[Code]) -> Code:
        return Code(f"{self._names.of(function)}({', '.join(each.text for each in operands)})", kind)

    def _guarded(self, operand: Code, quick: str, test: str, function: Function, *rest: Code) -> str:
        first, value = once(operand, self._names)
        slow = ", ".join([value, *(each.text for each in rest)])
        return f"({quick.format(value)} if {test.format(first)} else {self._names.of(function)}({slow}))"

    def _arithmetic(self, function: Function, left: Code, right: Code) -> Code:
        names, symbol = self._names, SIGNS.get(function, "*" if function is arithmetic.multiply else "/")
        is_safe = left.is_safe and right.is_safe
        if symbol in "+-" and left.kind is right.kind is INTEGER:
            low, high = (right.low, right.high) if symbol == "+" else (-right.high, -right.low)
            return Code(f"({left.text} {symbol} {right.text})", INTEGER, is_safe, left.low + low, left.high + high)
        if symbol == "/" or REAL in (left.kind, right.kind):
            # An infinity survives to the end of a sum, unless it is a divisor. It must be noticed before a later error.
            if left.kind is not REAL or not right.is_safe or (symbol == "/" and not right.constant):
                left = settled(left, names)
            if right.kind is not REAL or symbol == "/":
                right = settled(right, names)
            left, right = _beside_a_real(left), _beside_a_real(right)
            is_safe = left.is_safe and right.is_safe and (symbol != "/" or bool(right.constant))
            return Code(f"({left.text} {symbol} {right.text})", REAL, is_safe, largest=_largest(left, symbol, right))
        left, right = settled(left, names), settled(right, names)
        if symbol == "*":
            return self._product(left, right)
        total = Code(f"({left.text} {symbol} {right.text})", NUMBER)
        return Code(self._guarded(total, "{}", f"{-SMALL} < {{}} < {SMALL}", arithmetic.within_range), NUMBER)

    def _product(self, left: Code, right: Code) -> Code:
        limit = arithmetic.LARGEST_INTEGER_FACTOR
        doubtful = [each.kind is not INTEGER or each.magnitude > limit for each in (left, right)]
        if not any(doubtful):
            corners = [one * other for one in (left.low, left.high) for other in (right.low, right.high)]
            is_safe = left.is_safe and right.is_safe
            return Code(f"({left.text} * {right.text})", INTEGER, is_safe, min(corners), max(corners))
        (first, one), (second, other) = once(left, self._names), once(right, self._names)
        tests = [
            f"({-limit} <= {text} <= {limit})" for text, each in ((first, left), (second, right)) if not each.constant
        ]
        if any(each.constant and is_doubtful for each, is_doubtful in zip((left, right), doubtful, strict=True)):
            return self._call(arithmetic.multiply, NUMBER, [left, right])
        test = (" and " if right.is_simple else " & ").join(tests)
        return Code(f"({one} * {other} if {test} else {self._names.of(arithmetic.multiply)}({one}, {other}))", NUMBER)

    def _conversion(self, function: Function, value: Code) -> Code | None:
        wanted = {values.to_integer: (INTEGER,), values.to_string: (STRING,), values.to_number: NUMERIC}.get(
            function, ()
        )
        if value.kind in wanted or (function in (float, values.to_real) and value.kind is REAL):
            return value
        if function in (float, values.to_real) and value.kind in NUMERIC:
            return Code(f"({value.text} * 1.0)", REAL, value.is_safe, largest=value.magnitude)
        if function is values.to_integer and value.kind is REAL:
            return Code(self._guarded(value, "{}.__trunc__()", "-2e9 < {} < 2e9", function), INTEGER)
        if function is values.to_integer:
            return Code(self._guarded(value, "{}", "type({}) is int", function), INTEGER)
        return None

    def _of_one(self, function: Function, kind: Kind, value: Code) -> Code | None:
        text, is_safe = value.text, value.is_safe
        if function in _GUARDED:
            plain, test = _GUARDED[function]
            return Code(self._guarded(value, self._names.of(plain) + "({})", test, function), kind)._replace(
                largest=_LARGEST_RESULTS.get(plain, sys.float_info.max)
            )
        if function is math.atan:
            return self._call(function, kind, [value])._replace(is_safe=is_safe, largest=2.0)
        if function is arithmetic.negate and value.kind is INTEGER:
            return Code(f"(-{text})", INTEGER, is_safe, -value.high, -value.low)
        if function is arithmetic.negate and value.kind is REAL:
            return Code(f"(0.0 - {text})", REAL, is_safe)
        if function is arithmetic.absolute and value.kind is INTEGER:
            return Code(f"abs({text})", INTEGER, is_safe, 0, max(-value.low, value.high))
        if function is arithmetic.absolute and value.kind is REAL:
            first, name = once(value, self._names)
            return Code(f"(-{name} if {first} < 0.0 else {name})", REAL, is_safe)
        if function is operator.invert:
            truth = f"(not {value.truth})" if _is_truth_value(value) else ""
            return Code(f"(~{text})", INTEGER, is_safe, ~value.high, ~value.low, truth=truth)
        if function is len:
            return Code(f"len({text})", INTEGER, is_safe, 0, 0xFFFF)
        if function is strings.first_code:
            first, name = once(value, self._names)
            return Code(f"({name}[0] if {first} else -1)", INTEGER, is_safe, -1, 255)
        if function is strings.character:
            return Code(f"{self._names.of(strings.CHARACTERS)}[{text} & 255]", STRING, is_safe)
        return None

    def _of_two(self, function: Function, kind: Kind, left: Code, right: Code) -> Code | None:
        is_safe = left.is_safe and right.is_safe
        if function in COMPARISONS:
            if REAL in (left.kind, right.kind):
                left, right = _beside_a_real(left), _beside_a_real(right)
            truth = f"({left.text} {COMPARISONS[function]} {right.text})"
            return Code(f"(-1 if {truth} else 0)", INTEGER, is_safe, -1, 0, truth=truth)
        if function in _BITWISE:
            return _bitwise(_BITWISE[function], left, right)
        if function in (arithmetic.quotient, arithmetic.remainder):
            return self._division(function, left, right)
        if function is stepped:
            return Code(f"({left.text} + {right.text})", kind, is_safe)
        if function is past_limit and kind is INTEGER and right.constant == 1:
            return Code(self._guarded(left, "{} + 1", f"{{}} < {SMALL}", function, right), INTEGER, is_safe)
        if function is arithmetic.join:
            joined = Code(f"({left.text} + {right.text})", STRING)
            return Code(self._guarded(joined, "{}", f"len({{}}) <= {LONGEST_STRING}", values.within_length), STRING)
        if function is arithmetic.shift_right and right.constant is None:
            return Code(f"({left.text} >> ({right.text} & 255))", INTEGER, is_safe, min(left.low, 0), max(left.high, 0))
        if not isinstance(count := right.constant, int):
            return None
        if function is arithmetic.shift_right:
            count &= 255
            return Code(f"({left.text} >> {count})", INTEGER, is_safe, left.low >> count, left.high >> count)
        if function is arithmetic.shift_left and 0 <= count < 32:
            return Code(f"({left.text} << {count})", INTEGER, is_safe, left.low << count, left.high << count)
        if function is arithmetic.shift_right_unsigned and 0 < count < 32:
            return Code(f"(({left.text} & 0xFFFFFFFF) >> {count})", INTEGER, is_safe, 0, 0xFFFFFFFF >> count)
        if function in (strings.left, strings.right) and count > 0:
            return Code(f"{left.text}[{f':{count}' if function is strings.left else f'-{count}:'}]", STRING, is_safe)
        return None

    def _division(self, function: Function, left: Code, right: Code) -> Code:
        """Python rounds down, which is the same while neither side is negative."""
        is_remainder, is_safe = function is arithmetic.remainder, left.is_safe and right.is_safe and right.low > 0
        symbol, low, high = "%" if is_remainder else "//", LOWEST, HIGHEST
        if right.low > 0:
            low, high = (
                (1 - right.high, right.high - 1) if is_remainder else (left.low // right.low, left.high // right.low)
            )
            low, high = 0 if left.low >= 0 else low, max(high, 0)
        if left.low >= 0 and right.low >= 0:
            return Code(f"({left.text} {symbol} {right.text})", INTEGER, is_safe, low, high)
        (first, one), (second, other) = once(left, self._names), once(right, self._names)
        test = first if right.is_simple and right.low >= 0 else f"{first} | {second}"
        text = f"({one} {symbol} {other} if {test} >= 0 else {self._names.of(function)}({one}, {other}))"
        return Code(text, INTEGER, is_safe, low, high)

    def _middle(self, text: Code, start: Code, count: Code) -> Code | None:
        if not (text.is_simple and isinstance(count.constant, int) and count.constant > 0):
            return None
        first, at = once(start, self._names)
        slow = f"{self._names.of(strings.middle)}({text.text}, {at}, {count.text})"
        end = at if count.constant == 1 else f"{at} + {count.constant - 1}"
        return Code(f"({text.text}[{at} - 1:{end}] if {first} > 0 else {slow})", STRING, start.is_safe)


def _beside_a_real(code: Code) -> Code:
    """CPython is quicker with two reals than with a real and an integer."""
    return constant(float(code.constant)) if isinstance(code.constant, int) else code


def _largest(left: Code, symbol: str, right: Code) -> float:
    if symbol in "+-":
        return left.magnitude + right.magnitude
    if symbol == "*":
        return left.magnitude * right.magnitude
    if right.constant:
        return left.magnitude / right.magnitude
    return left.magnitude if right.kind is INTEGER else math.inf


def _is_truth_value(code: Code) -> bool:
    return bool(code.truth) and code.low >= -1 and code.high <= 0


def _bitwise(symbol: str, left: Code, right: Code) -> Code:
    text, is_safe = f"({left.text} {symbol} {right.text})", left.is_safe and right.is_safe
    if _is_truth_value(left) and _is_truth_value(right):
        # BASIC evaluates both sides, so the right may be skipped only if nothing could come of it.
        word = {"&": "and", "|": "or"}.get(symbol, symbol) if right.is_safe else symbol
        truth = f"({left.truth} {word} {right.truth})"
        return Code(f"(-1 if {truth} else 0)", INTEGER, is_safe, -1, 0, truth=truth)
    masks = [each.high for each in (left, right) if each.low >= 0]
    if symbol == "&" and masks:
        return Code(text, INTEGER, is_safe, 0, min(masks))
    if len(masks) == 2:
        return Code(text, INTEGER, is_safe, 0, (1 << max(masks).bit_length()) - 1)
    return Code(text, INTEGER, is_safe)

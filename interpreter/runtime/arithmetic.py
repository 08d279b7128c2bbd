"""The rules of arithmetic, all in one place. Integers are 32 bits and wrap; reals are doubles."""

import math
import re
import sys
from collections.abc import Callable

from interpreter.runtime.errors import division_by_zero, logarithm_range, number_too_big, type_mismatch
from interpreter.runtime.values import LONGEST_STRING, Number, Value, to_integer, to_number, to_string, within_length
from riscos import RiscOSError, signed

_LARGEST = sys.float_info.max
# The square of this is the largest that fits in 32 bits.
LARGEST_INTEGER_FACTOR = 46336
_LARGEST_ANGLE = 2.0**23
_DECIMAL = re.compile(rb" *([-+]?)(\d*)(\.\d*)?(?:(E)([-+]?\d+)?)?")


def checked(real: float) -> float:
    if -_LARGEST <= real <= _LARGEST:
        return real
    raise number_too_big()


def within_range(total: Number) -> Number:
    return signed(total) if isinstance(total, int) else checked(total)


def add(left: Number, right: Number) -> Number:
    total = left + right
    return total if -0x80000000 <= total <= 0x7FFFFFFF else within_range(total)


def subtract(left: Number, right: Number) -> Number:
    total = left - right
    return total if -0x80000000 <= total <= 0x7FFFFFFF else within_range(total)


def join(left: bytes, right: bytes) -> bytes:
    joined = left + right
    return joined if len(joined) <= LONGEST_STRING else within_length(joined)


def add_or_join(left: Value, right: Value) -> Value:
    if isinstance(left, bytes):
        return join(left, to_string(right))
    return add(left, to_number(right) if isinstance(right, bytes) else right)


def multiply(left: Number, right: Number) -> Number:
    """Large integers are multiplied as reals, so a product never wraps."""
    limit = LARGEST_INTEGER_FACTOR
    if -limit <= left <= limit and -limit <= right <= limit:
        return left * right
    return checked(float(left) * right)


def divide(left: Number, right: Number) -> float:
    if not right:
        raise division_by_zero()
    real = left / right
    return real if real < 1e308 and real > -1e308 else checked(real)


def quotient(left: int, right: int) -> int:
    """DIV rounds towards zero."""
    if left >= 0 and right > 0:
        return left // right
    if not right:
        raise division_by_zero()
    size = abs(left) // abs(right)
    return signed(size if (left < 0) == (right < 0) else -size)


def remainder(left: int, right: int) -> int:
    """MOD has the sign of its left side."""
    if not right:
        raise division_by_zero()
    return left % abs(right) if left >= 0 else -(-left % abs(right))


def power(base: Number, exponent: Number) -> float:
    if exponent == 2:
        return checked(float(base) * base)
    if base == 0 and exponent < 0:
        raise division_by_zero()
    try:
        return math.pow(base, exponent)
    except ValueError:
        raise logarithm_range() from None
    except OverflowError:
        raise number_too_big() from None


def shift_left(value: int, count: int) -> int:
    shifted = value << (count & 255)
    return shifted if -0x80000000 <= shifted <= 0x7FFFFFFF else signed(shifted)


def shift_right(value: int, count: int) -> int:
    return value >> (count & 255)


def shift_right_unsigned(value: int, count: int) -> int:
    return signed((value & 0xFFFFFFFF) >> (count & 255))


def negate(value: Number) -> Number:
    return signed(-value) if isinstance(value, int) else 0.0 - value


def absolute(value: Number) -> Number:
    if value >= 0:
        return value
    return signed(-value) if isinstance(value, int) else -value


def sign(value: Number) -> int:
    return (value > 0) - (value < 0)


def floor(value: Number) -> int:
    whole = math.floor(value)
    return whole if -0x80000000 <= whole <= 0x7FFFFFFF else to_integer(float(whole))


def comparable(left: Value, right: Value) -> Value:
    """The right side of a comparison, once it is known to be of the same sort as the left."""
    if isinstance(left, bytes) != isinstance(right, bytes):
        raise type_mismatch("string" if isinstance(left, bytes) else "number")
    return right


def square_root(value: Number) -> float:
    if value < 0:
        raise RiscOSError(21, "Negative root")
    return math.sqrt(value)


def exponential(value: Number) -> float:
    try:
        return math.exp(value)
    except OverflowError:
        raise RiscOSError(24, "Exponent range") from None


def of_angle(function: Callable[[float], float]) -> Callable[[Number], float]:
    def apply(angle: Number) -> float:
        if abs(angle) >= _LARGEST_ANGLE:
            raise RiscOSError(23, "Accuracy lost in Sine/Cosine/Tangent")
        return function(angle)

    return apply


def of_ratio(function: Callable[[float], float]) -> Callable[[Number], float]:
    def apply(ratio: Number) -> float:
        if not -1 <= ratio <= 1:
            raise RiscOSError(20, "Number too big for arc Sine or arc Cosine")
        return function(ratio)

    return apply


def of_positive(function: Callable[[float], float]) -> Callable[[Number], float]:
    def apply(value: Number) -> float:
        if value <= 0:
            raise logarithm_range()
        return function(value)

    return apply


def leading_number(text: bytes) -> Number:
    """VAL: an integer if it fits and has no point or exponent, and 0 if there is no number at all."""
    if text.isdigit() and len(text) < 10:
        return int(text)
    found = _DECIMAL.match(text)
    assert found, "every part of the pattern is optional"
    minus, whole, fraction, has_exponent, exponent = found.groups(b"")
    if not (whole or fraction):
        return 0
    value: Number = checked(float(b"0" + whole + fraction + b"E" + (exponent or b"0")))
    if not fraction and not has_exponent and value <= 0x7FFFFFFF:
        value = int(value)
    return negate(value) if minus == b"-" else value


def literal(text: str) -> Number:
    """A number as a program writes it: decimal, &hexadecimal or %binary."""
    if text[0] not in "&%":
        return leading_number(text.encode())
    value = int(text[1:], 16 if text[0] == "&" else 2)
    if value >> 32 and text[0] == "&":
        raise RiscOSError(28, "Hex number too large")
    return signed(value)

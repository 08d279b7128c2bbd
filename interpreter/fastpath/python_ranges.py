"""What a counted loop's variable runs over, in Python. BASIC goes round once even if the limit has been passed."""

from typing import NamedTuple

from interpreter.fastpath.counting import Count
from interpreter.fastpath.facts import Bounds
from interpreter.fastpath.python_code import Code
from interpreter.fastpath.python_names import Names
from interpreter.runtime.values import Kind

# A quiet loop is left alone for this many passes, which is a few centiseconds.
_UNBROKEN_PASSES = 1 << 16
_MOST_REALS = 1300
_SHORT = 32  # up to this a tuple is quicker than a range


class Counter(NamedTuple):
    loop: Count
    header: str  # empty if NEXT does the counting after all
    bounds: Bounds  # of the variable
    is_unbroken: bool  # its passes do not look for interruptions
    is_in_stretches: bool  # the header covers only some of the passes, and interruptions are noticed after them


def counter_for(count: Count, first: Code, limit: Code, is_quiet: bool, is_calm: bool, names: Names) -> Counter:
    """A quiet loop has no loop or call in it, and leaves the machine alone."""
    (low, high), variable = first.bounds, names.variable(count.variable)
    bounds = Bounds(low, max(high, limit.bounds.high)) if count.step > 0 else Bounds(min(low, limit.bounds.low), high)
    if first.kind is Kind.REAL:
        values = _reals(first, limit, count.step)
        header = f"for {variable} in {names.of(values)}:" if values else ""
        return Counter(count, header, bounds, is_quiet and is_calm, False)
    if is_quiet and bounds.high - bounds.low > _UNBROKEN_PASSES * abs(count.step):
        return Counter(
            count, f"for {variable} in {_stretch(variable, limit, count.step, is_calm)}:", bounds, True, True
        )
    header = f"for {variable} in {_whole_range(first, limit, count.step, names)}:"
    return Counter(count, header, bounds, is_quiet and is_calm, False)


def _reals(first: Code, limit: Code, step: float) -> tuple[float, ...]:
    """Each value that a real takes, if they are known and few. Rounding errors build up as they do in the walker."""
    if not (isinstance(first.constant, float) and isinstance(limit.constant, float)):
        return ()
    values = [first.constant]
    while values[-1] + step <= limit.constant if step > 0 else values[-1] + step >= limit.constant:
        if len(values) == _MOST_REALS:
            return ()
        values.append(values[-1] + step)
    return tuple(values)


def _values(first: int, limit: int, step: int) -> range | tuple[int, ...]:
    values = range(first, max(first, limit) + 1, step) if step > 0 else range(first, min(first, limit) - 1, step)
    return values if values[_SHORT:] else tuple(values)


def _whole_range(first: Code, limit: Code, step: int, names: Names) -> str:
    if limit.low == limit.high and first.low == first.high:
        return names.of(_values(first.low, limit.low, step))
    if limit.low == limit.high and first.low >= 0 and first.high < _SHORT:
        return f"{names.of([_values(each, limit.low, step) for each in range(first.high + 1)])}[{first.text}]"
    is_ahead = limit.low >= first.high if step > 0 else limit.high <= first.low
    further = f"({limit.text} if {limit.text} {'>' if step > 0 else '<'} {first.text} else {first.text})"
    return _range(first.text, limit.text if is_ahead else further, step)


def _stretch(variable: str, limit: Code, step: int, is_calm: bool) -> str:
    """The next stretch of passes. If an interruption is waiting, the walker would notice it after just one."""
    most, beyond = _UNBROKEN_PASSES * step, ">" if step > 0 else "<"
    only_once = f"{variable} {beyond} {limit.text}" + " or interrupts.pending" * (not is_calm)
    stretch = f"{variable} + {most} if {limit.text} - {variable} {beyond} {most} else {limit.text}"
    return _range(variable, f"({variable} if {only_once} else {stretch})", step)


def _range(first: str, last: str, step: int) -> str:
    return f"range({first}, {last} {'+' if step > 0 else '-'} 1" + (")" if step == 1 else f", {step})")

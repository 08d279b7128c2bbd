"""String operators and functions in Python. Each does the usual case itself, and calls the walker's for the rest."""

from collections.abc import Callable
from typing import Any

from interpreter.fastpath.python_code import Code, between, once
from interpreter.fastpath.python_names import Names
from interpreter.runtime import strings
from interpreter.runtime.values import LONGEST_STRING, Kind, within_length

INTEGER, STRING = Kind.INTEGER, Kind.STRING
_LONGEST = 0xFFFF  # past any string, even one that Python has passed in


def joined(parts: list[Code], names: Names) -> Code:
    """The length is tested only at the end, and before a part that could do something first."""

    def checked(text: str) -> str:
        first, value = once(Code(text, STRING), names)
        return f"({value} if len({first}) <= {LONGEST_STRING} else {names.of(within_length)}({value}))"

    text = f"({parts[0].text} + {parts[1].text})"
    for part in parts[2:]:
        text = f"({text if part.is_safe else checked(text)} + {part.text})"
    return Code(checked(text), STRING)


def code_at(text: Code, start: Code, names: Names) -> Code | None:
    """ASC MID$(text,start,1)."""
    if not text.is_simple:
        return None
    first, at = once(start, names)
    test = f"{first} <= len({text.text})" + f" and {at} > 0" * (start.low < 1)
    slow = f"{names.of(strings.first_code)}({names.of(strings.middle)}({text.text}, {at}, 1))"
    return Code(f"({text.text}[{at} - 1] if {test} else {slow})", INTEGER, start.is_safe, -1, 255)


def with_middle_replaced(text: Code, new: Code, bounds: list[Code], names: Names) -> str:
    """MID$(text,...)=new, where all but the text are simple."""
    slow = f"{names.of(strings.replace_middle)}({', '.join(each.text for each in (text, new, *bounds))})"
    if not text.is_simple or (len(bounds) == 2 and not bounds[1].constant):
        return slow
    old, at = text.text, bounds[0].text
    test = f"len({new.text}) == 1 and {at} <= len({old})" + f" and {at} > 0" * (bounds[0].low < 1)
    return f"({old}[:{at} - 1] + {new.text} + {old}[{at}:] if {test} else {slow})"


def string_function(function: Callable[..., Any], operands: list[Code], names: Names) -> Code | None:
    is_safe = all(each.is_safe for each in operands)
    match function, operands:
        case strings.first_code, [text]:
            first, name = once(text, names)
            return Code(f"({name}[0] if {first} else -1)", INTEGER, is_safe, -1, 255)
        case strings.character, [code]:
            index = code.text + " & 255" * (code.low < 0 or code.high > 255)
            return Code(f"{names.of(strings.CHARACTERS)}[{index}]", STRING, is_safe)
        case strings.left, [text, count] if count.low >= 0:
            return Code(f"{text.text}[:{count.text}]", STRING, is_safe)
        case strings.right, [text, count] if count.low > 0:
            return Code(f"{text.text}[-{count.text}:]", STRING, is_safe)
        case strings.middle, [text, start, *count] if text.is_simple and all(_is_a_count(each) for each in count):
            return _middle(text, start, count, names)._replace(is_safe=is_safe)
        case strings.position, [text, wanted]:
            return Code(f"({text.text}.find({wanted.text}) + 1)", INTEGER, is_safe, 0, _LONGEST)
        case strings.position, [text, wanted, start]:
            first, at = once(start, names)
            offset = f"{at} - 1 if {between(first, at, 0, LONGEST_STRING + 1)} else 0"
            return Code(f"({text.text}.find({wanted.text}, {offset}) + 1)", INTEGER, is_safe, 0, _LONGEST)
        case _, [text] if function is len:
            return Code(f"len({text.text})", INTEGER, is_safe, 0, _LONGEST)
        case ((strings.left | strings.right | strings.middle), _):
            return Code(f"{names.of(function)}({', '.join(each.text for each in operands)})", STRING, is_safe)
    return None


def _is_a_count(code: Code) -> bool:
    return code.is_simple and code.low > 0


def _middle(text: Code, start: Code, count: list[Code], names: Names) -> Code:
    first, at = once(start, names)
    end = "" if not count else at if count[0].constant == 1 else f"{at} + {count[0].text} - 1"
    if start.low > 0:
        return Code(f"{text.text}[{first} - 1:{end}]", STRING)
    slow = f"{names.of(strings.middle)}({', '.join([text.text, at, *(each.text for each in count)])})"
    return Code(f"({text.text}[{at} - 1:{end}] if {first} > 0 else {slow})", STRING)

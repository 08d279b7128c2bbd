"""Roughly how many microseconds BASIC V takes over each statement on an 8 MHz ARM2.

Two figures are measured: an empty FOR loop on a real variable takes 20 a pass, and a statement with four real
operations 100. The rest are estimates in proportion to those.
"""

from interpreter.runtime.values import Number
from interpreter.syntax.nodes import Node, is_node

_REAL_PASS, _INTEGER_PASS = 20, 8
_REAL_OPERATION, _INTEGER_OPERATION = 16, 4
_USUAL = 12
_BY_RULE = {
    **dict.fromkeys(("group", "target", "plus", "returned"), 0),
    **dict.fromkeys(("name", "number", "line_number", "string", "negation", "nothing", "else"), 4),
    **dict.fromkeys(("call", "function_call", "for", "gosub", "goto"), 30),
    **dict.fromkeys(("colour", "gcol", "gcol_action", "sound", "tab", "vdu"), 40),
    **dict.fromkeys(("plot", "plot_by", "plot_to", "print", "read"), 100),
    "assembly": 150,
    **dict.fromkeys(("eval", "line", "sys"), 300),
    **dict.fromkeys(("circle", "command", "ellipse", "oscli", "rectangle"), 1000),
    **dict.fromkeys(("clg", "cls"), 5000),
}
_BY_FUNCTION = {
    **dict.fromkeys(("INKEY", "POINT(", "RND(", "SQR", "STR$", "VAL"), 40),
    **dict.fromkeys(("ACS", "ASN", "ATN", "COS", "EXP", "LN", "LOG", "SIN", "TAN"), 150),
}


def pass_cost(step: Number) -> int:
    """NEXT, for a loop with that step."""
    return _INTEGER_PASS if isinstance(step, int) else _REAL_PASS


def cost_of(node: Node) -> int:
    """A statement with all its operands, but not the routines that it calls."""
    total, waiting = 0, [node]
    while waiting:
        part = waiting.pop()
        if part.rule == "binary":
            is_real = part.children[1] in ("/", "^") or any(map(_looks_real, part.children[::2]))
            total += _REAL_OPERATION if is_real else _INTEGER_OPERATION
        elif part.rule in ("builtin", "bracketed"):
            total += _BY_FUNCTION.get(part.children[0], _USUAL)
        else:
            total += _BY_RULE.get(part.rule, _USUAL)
        waiting += filter(is_node, part.children)
    return total


def _looks_real(node: Node) -> bool:
    """It goes by the first operand."""
    while node.rule in ("binary", "group", "negation", "plus"):
        node = node.children[0]
    if node.rule in ("name", "element"):
        return not node.children[0].rstrip("(").endswith(("%", "$"))
    return node.rule == "number" and "." in node.children[0]

"""Parses a line. It never fails: bad syntax becomes a node that raises its error if it is ever reached."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from lark import Token
from lark.exceptions import UnexpectedToken

from interpreter.syntax.diagnosis import SYNTAX_ERROR, diagnose, diagnose_leftover
from interpreter.syntax.grammar import grammar, terminal_names
from interpreter.syntax.lexer import END_OF_STATEMENT, Lexeme, lex, lex_factor, opens_bracket
from interpreter.syntax.nodes import FAULT, Node, ParsedStatement, fault, is_node

# After these, the next statement may follow with no colon.
_NEEDS_NO_SEPARATOR = frozenset(
    {"if", "else", "block_else", "otherwise", "repeat", "while", "definition", "on_error", "on_error_local"}
)


class _Attempt(NamedTuple):
    node: Node | None  # the whole rule, if what was accepted makes one
    parts: list[Any]  # otherwise the pieces that were
    expected: set[str]
    accepted: list[str]
    stopped_at: Lexeme


def _attempt(rule: str, lexemes: Iterator[Lexeme]) -> _Attempt:
    """Feeds the parser until it refuses a lexeme, and then asks it to finish with what it has."""
    names = terminal_names()
    parser = grammar().parse_interactive(start=rule)
    accepted = []
    for lexeme in lexemes:
        try:
            if lexeme.kind == END_OF_STATEMENT:
                break
            parser.feed_token(Token(names.get(lexeme.kind, lexeme.kind), lexeme.text, lexeme.start))
        except UnexpectedToken:
            break
        accepted.append(lexeme.kind)
    state = parser.parser_state
    if state.position == state.parse_conf.end_state:
        # The refused lexeme has already finished the rule, and Lark cannot be told to finish it twice.
        return _Attempt(state.value_stack[-1], [], set(), accepted, lexeme)
    try:
        return _Attempt(parser.feed_token(Token("$END", "")), [], set(), accepted, lexeme)
    except UnexpectedToken as refusal:
        spellings = {name: spelling for spelling, name in names.items()}
        expected = {spellings.get(name, name) for name in refusal.expected}
        return _Attempt(None, list(_flattened(state.value_stack)), expected, accepted, lexeme)


def _flattened(parts: list[Any]) -> Iterator[Any]:
    """Opens up the nodes that Lark makes for lists and would have inlined later."""
    for part in parts:
        if is_node(part) and part.rule.startswith("_"):
            yield from _flattened(part.children)
        else:
            yield part


def parse_line(body: bytes, in_assembler: bool = False) -> list[ParsedStatement]:
    """`in_assembler` is for a line that follows one whose last node is `assembler_continues`."""
    statements, at = _assembly(body, 0) if in_assembler else ([], 0)
    while (at := len(body) - len(body[at:].lstrip(b" :"))) < len(body):
        if body.startswith(b"[", at):
            inside, end = _assembly(body, at + 1)
            statements += [ParsedStatement(Node("assembler", []), at), *inside]
        else:
            node, end = _parse_statement(body, at)
            statements.append(ParsedStatement(node, at))
        at = end
    return statements


def _assembly(body: bytes, at: int) -> tuple[list[ParsedStatement], int]:
    from interpreter.syntax.assembly import split_assembly

    return split_assembly(body, at)


def is_well_formed(body: bytes) -> bool:
    return not any(
        is_node(part, FAULT, "bad_literal") for node, _ in parse_line(body) for part in (node, *node.children)
    )


def refused_at(body: bytes, start: int) -> int:
    """Where the statement that starts there stops making sense."""
    return _attempt("statement", lex(body, start)).stopped_at.start


def _parse_statement(body: bytes, start: int) -> tuple[Node, int]:
    if body.startswith(b"]", start):
        # A false WHILE reads assembler lines as BASIC, and must find the end of `]ENDWHILE`.
        return fault(*SYNTAX_ERROR), start + 1
    lexemes = lex(body, start)
    node, parts, expected, accepted, stop = _attempt("statement", lexemes)
    if node is not None:
        if node.rule == "if" and accepted[-1] == "THEN" and stop.start == len(body):
            return Node("block_if", node.children), stop.start
        if node.rule == "case" and stop.start < len(body):
            node = fault(48, "CASE..OF statement must be the last thing on a line", node.children)
        elif stop.kind == END_OF_STATEMENT or node.rule in _NEEDS_NO_SEPARATOR:
            return node, stop.start
        else:
            node = _failed(accepted, diagnose_leftover(accepted, stop.kind), node.children)
    else:
        node = _failed(accepted, diagnose(accepted, expected, stop.kind), parts)
    # The rest of the line is still wanted, for its ELSE or ENDWHILE.
    return node, max([stop.start, *(lexeme.start for lexeme in lexemes if stop.kind != END_OF_STATEMENT)])


def _failed(accepted: list[str], error: tuple[int, str], parts: list[Any]) -> Node:
    keyword = accepted[0] if accepted else ""
    if keyword == "DEF":
        # Running into a DEF skips it, so a bad one matters only when it is called.
        return Node("definition", [fault(*error)])
    if keyword == "PRINT" and "#" not in accepted[1:2]:
        items = parts[1:] if parts and parts[0] == "PRINT" else parts
        whole = next((index for index, item in enumerate(items) if not is_node(item) and item not in ",;~"), len(items))
        return Node("print", [*items[:whole], fault(*error, items[whole:])])
    if keyword == "WHEN":
        # Its values are tried in order, so those before the bad one can still match.
        values = [part for part in parts[:-1] if is_node(part)][: _top_level_commas(accepted)]
        return Node("when", [*values, fault(*error)])
    # A name that turned out not to start an assignment has not been created.
    return fault(*error, parts if "=" in accepted else [part for part in parts if not is_node(part, "target")])


def _top_level_commas(accepted: list[str]) -> int:
    depth = commas = 0
    for kind in accepted:
        depth += (opens_bracket(kind)) - (kind == ")")
        commas += kind == "," and depth == 0
    return commas


def parse_expression(body: bytes, start: int = 0) -> tuple[Node, int]:
    """As much as makes an expression, for EVAL and READ, and the offset at which that ends."""
    return _expression(lex(body, start, is_statement=False))


def parse_factor(body: bytes, start: int) -> tuple[Node, int]:
    """One operand, with any signs and functions before it, as the assembler takes for a register."""
    return _expression(lex_factor(body, start))


def _expression(lexemes: Iterator[Lexeme]) -> tuple[Node, int]:
    node, parts, expected, accepted, stop = _attempt("expression", lexemes)
    return node or fault(*diagnose(["EVAL", *accepted], expected, stop.kind), parts), stop.start

"""The assembler's statements, and what CALL gives to ARM code. Only a program that uses them imports the rest."""

from typing import TYPE_CHECKING

from interpreter.runtime.statement import Statement, StatementBuilder
from interpreter.syntax.nodes import Node

if TYPE_CHECKING:
    from interpreter.runtime.builder import Builder


def _assembler(build: "Builder", node: Node) -> Statement:
    from interpreter.runtime.statements.machine_code.assembling import STATEMENTS

    return STATEMENTS[node.rule](build, node)


BUILDERS: dict[str, StatementBuilder] = dict.fromkeys(
    ("assembler", "assembly", "assembler_end", "assembler_continues"), _assembler
)

"""Charges for each statement while a program is held to a period machine's speed."""

from interpreter.runtime.hot_spots import Gate
from interpreter.runtime.period_costs import cost_of, pass_cost
from interpreter.runtime.stack import ForFrame, Stack
from interpreter.runtime.statement import Statement
from interpreter.runtime.statements.loops import For
from interpreter.syntax.nodes import Node
from riscos import Machine


class Meter:
    def __init__(self, machine: Machine, stack: Stack) -> None:
        self._pace = machine.pace
        self._interrupts = machine.interrupts
        self._stack = stack
        self._costs: dict[Node, int] = {}

    def charge(self, statement: Statement) -> None:
        self._interrupts.insist(False)  # any translated loop has handed back by now
        node: Node | None = getattr(statement, "node", None)
        if node is None or isinstance(statement, Gate):
            return
        if node.rule == "next" and self._stack and isinstance(frame := self._stack[-1], ForFrame):
            self._pace.spend(pass_cost(frame.step), is_delay=isinstance(frame.opener, For) and frame.opener.is_empty)
            return
        if node not in self._costs:
            self._costs[node] = cost_of(node)
        self._pace.spend(self._costs[node])

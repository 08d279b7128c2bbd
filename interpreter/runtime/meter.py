"""Charges for each statement while a program is held to a period machine's speed."""

from interpreter.runtime.hot_spots import Gate
from interpreter.runtime.period_costs import cost_of, pass_cost
from interpreter.runtime.stack import ForFrame, Stack
from interpreter.runtime.statement import Statement
from interpreter.runtime.statements.loops import For
from interpreter.syntax.nodes import Node
from riscos import Machine

# Settling up costs the host more than a statement does, so at an ARM2's speed and above it waits for this much work.
_BATCH = 400
_BY_ITS_LOOP = -1


class Meter:
    def __init__(self, machine: Machine, stack: Stack) -> None:
        self._pace = machine.pace
        self._stack = stack
        self._costs: dict[Node, int] = {}
        self._owed = 0

    def charge(self, statement: Statement) -> None:
        node: Node | None = getattr(statement, "node", None)
        if node is None or type(statement) is Gate:
            return
        if (cost := self._costs.get(node)) is None:
            cost = self._costs[node] = _BY_ITS_LOOP if node.rule == "next" else cost_of(node)
        loop = None
        if cost == _BY_ITS_LOOP:
            loop = self._stack[-1] if self._stack else None
            cost = pass_cost(loop.step if type(loop) is ForFrame else 1)
        self._owed += cost
        if self._owed >= _BATCH or self._pace.stretch > 1:
            work, self._owed = self._owed, 0
            is_delay = type(loop) is ForFrame and isinstance(loop.opener, For) and loop.opener.is_empty
            self._pace.spend(work, is_delay)

"""The walker's simple statements as lines of Python."""

from interpreter.fastpath.facts import ANY_INTEGER
from interpreter.fastpath.python_code import Code, is_small, settled, wrapped
from interpreter.fastpath.python_expressions import Expressions
from interpreter.fastpath.python_memory import is_sure_to_be_plain, read_memory, write_memory
from interpreter.fastpath.python_names import Names
from interpreter.fastpath.python_strings import with_middle_replaced
from interpreter.fastpath.usage import calls_a_routine, inline_usage
from interpreter.runtime import strings
from interpreter.runtime.expressions import Expression
from interpreter.runtime.places import Element, Indirection
from interpreter.runtime.statement import Perform, Series, Statement
from interpreter.runtime.statements.arrays import Dim, NewArray
from interpreter.runtime.statements.assignment import (
    AssignElement,
    AssignMemory,
    AssignSlice,
    AssignVariable,
    Change,
    Swap,
)
from interpreter.runtime.statements.routines import Local, ProcedureCall
from interpreter.runtime.values import Kind
from interpreter.runtime.variables import Target, Variable

_NOWHERE = Code("", Kind.ANY)  # a variable has no index or address


class Statements:
    """Each keeps the walker's order: the place is found, then the value, and then it is stored."""

    def __init__(self, names: Names, expressions: Expressions) -> None:
        self._names = names
        self._expressions = expressions
        self._lines: list[str] = []

    def lines_for(self, statement: Statement) -> list[str]:
        if inline_usage(statement) is None:
            return [f"{self._names.of(statement)}.execute()"]
        self._lines = []
        self._write(statement)
        return self._lines

    def _write(self, statement: Statement) -> None:
        names, value = self._names, self._expressions.value
        match statement:
            case AssignVariable():
                self._if_missing(statement.variable, f"{names.of(statement.variable)}.locate()")
                self._store(statement.variable, _NOWHERE, self._expressions.unsettled(statement.expression))
            case AssignElement() | AssignMemory():
                target = statement.element if isinstance(statement, AssignElement) else statement.target
                self._assign(target, statement.expression)
            case Change():
                self._change(statement)
            case Swap():
                self._swap(statement.first, statement.second)
            case AssignSlice():
                self._assign_slice(statement)
            case Dim():
                for array in statement.arrays or []:
                    self._dim(array)
            case Series():
                for part in statement.parts:
                    self._write(part)
            case Local():
                for variable, blank in statement.targets:
                    assert isinstance(variable, Variable)
                    saved, cell = names.saved(variable), names.of(variable)
                    self._lines.append(f"if {saved} is None: {saved} = {cell}.value or {cell}.locate().value")
                    self._lines.append(f"{cell}.value = {blank!r}")
            case Perform():
                self._lines.append(f"{names.of(statement.act)}({', '.join(value(e).text for e in statement.operands)})")
            case _:
                assert isinstance(statement, ProcedureCall)
                self._lines.append(self._expressions.call(statement.site).text)

    def _assign(self, target: Element | Indirection, expression: Expression) -> None:
        value = self._expressions.value(expression)
        if isinstance(target, Element):
            place = self._expressions.arrays.index(target, is_used_at_once=value.is_safe)
        else:
            place = self._expressions.unsettled(target.address)
        # Python works out the value before the place.
        is_in_any_order = place.is_safe and not calls_a_routine(expression)
        is_written_once = isinstance(target, Element) or is_sure_to_be_plain(target, place)
        self._store(target, place if is_in_any_order and is_written_once else self._kept(place), value)

    def _dim(self, array: NewArray) -> None:
        """The routine gives back what it has `reserved` as it returns."""
        name, limits = self._names.of(array), ", ".join(self._expressions.value(each).text for each in array.limits)
        self._lines += [
            f"{name}.require_undimensioned()",
            f"reserved += {name}.make_local([{limits}], {self._expressions.depth})",
            *self._expressions.arrays.look_up(array.variable, len(array.limits)),
        ]

    def _change(self, change: Change) -> None:
        target = change.target
        self._if_missing(target, f"{self._names.of(change)}.require_variable()")
        amount = self._expressions.unsettled(change.expression)
        place = self._locate(target, is_used_at_once=amount.is_safe and not amount.is_unchecked)
        old = self._load(target, place)
        if not (amount.is_safe or old.is_simple) or isinstance(target, Indirection):
            amount = self._kept(settled(amount, self._names))
        self._store(target, place, self._expressions.operators.apply(change.combine, target.kind, [old, amount]))

    def _swap(self, first: Target, second: Target) -> None:
        self._require(first)
        self._require(second)
        if isinstance(first, Element) and not calls_a_routine(second):
            place = self._locate(first, is_used_at_once=True)
            one = self._kept(self._load(first, place), always=True)
            other_place = self._locate(second, is_used_at_once=True)
        else:
            place = self._locate(first, is_used_at_once=False)
            other_place = self._locate(second, is_used_at_once=False)
            one = self._kept(self._load(first, place), always=True)
        other = self._kept(self._load(second, other_place), always=True)
        if isinstance(second, Variable) and place is not _NOWHERE:
            place = self._kept(place, always=True)  # it may be the first one's subscript
        self._store(second, other_place, one)
        self._store(first, place, other)

    def _assign_slice(self, statement: AssignSlice) -> None:
        names, target = self._names, statement.target
        self._require(target)
        place = self._locate(target, is_used_at_once=False)
        *bounds, new = (self._kept(self._expressions.value(each)) for each in (*statement.bounds, statement.text))
        old = self._load(target, place)
        if statement.replace is strings.replace_middle:
            text = with_middle_replaced(old, new, bounds, names)
        else:
            text = f"{names.of(statement.replace)}({', '.join(each.text for each in (old, new, *bounds))})"
        self._store(target, place, Code(text, target.kind))

    def _require(self, target: Target) -> None:
        self._if_missing(target, f"{self._names.of(target)}.evaluate()")

    def _if_missing(self, target: Target, action: str) -> None:
        if isinstance(target, Variable) and not self._names.exists(target):
            self._lines.append(f"if {self._names.of(target)}.value is None: {action}")

    def _kept(self, code: Code, always: bool = False) -> Code:
        if code.is_simple and not always:
            return code
        name = self._names.fresh()
        self._lines.append(f"{name} = {code.text}")
        return code._replace(text=name, is_safe=True, truth="")

    def _locate(self, target: Target, is_used_at_once: bool) -> Code:
        """An element's index, or an address, made simple."""
        if isinstance(target, Element):
            return self._kept(self._expressions.arrays.index(target, is_used_at_once))
        if isinstance(target, Indirection):
            return self._kept(self._expressions.unsettled(target.address))
        return _NOWHERE

    def _load(self, target: Target, place: Code) -> Code:
        if isinstance(target, Indirection):
            return read_memory(target, place, self._names)
        if isinstance(target, Variable) and self._expressions.is_private(target):
            return self._expressions.value(target)
        return Code(self._slot(target, place), target.kind, is_safe=True)

    def _store(self, target: Target, place: Code, value: Code) -> None:
        names, expressions = self._names, self._expressions
        if isinstance(target, Variable) and expressions.is_private(target) and value.is_unwrapped:
            name = names.variable(target)
            self._lines.append(f"{name} = {value.text}")
            self._lines.append(f"if not ({is_small(value, name, name)}): {name} = {wrapped(name)}")
            expressions.facts = expressions.facts.setting(target, ANY_INTEGER)
            return
        value = settled(value, names)
        if isinstance(target, Indirection):
            value = value if is_sure_to_be_plain(target, place) else self._kept(value)
            self._lines += write_memory(target, place, value, names)
            return
        self._lines.append(f"{self._slot(target, place)} = {value.text}")
        if isinstance(target, Variable) and expressions.is_private(target):
            expressions.facts = expressions.facts.setting(target, value.bounds)

    def _slot(self, target: Target, place: Code) -> str:
        if isinstance(target, Element):
            return f"{self._expressions.arrays.items(target)}[{place.text}]"
        assert isinstance(target, Variable)
        return self._names.variable(target)

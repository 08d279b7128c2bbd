"""What a statement can see and change, which decides the variables that may be kept out of their cells."""

from interpreter.fastpath.steps import Do, Finish, Hidden, Operation, Test, Untranslatable, Usage
from interpreter.runtime.expressions import Apply, Constant, Expression, Lengthy
from interpreter.runtime.functions import MachineFunction
from interpreter.runtime.operations import Binary, Unary
from interpreter.runtime.places import Element, Indirection
from interpreter.runtime.statement import Compute, Perform, Series, Statement
from interpreter.runtime.statements import devices, files, graphics, printing
from interpreter.runtime.statements.arrays import Dim
from interpreter.runtime.statements.assignment import (
    AssignElement,
    AssignMemory,
    AssignSlice,
    AssignVariable,
    Change,
    Swap,
)
from interpreter.runtime.statements.data import Read
from interpreter.runtime.statements.routines import (
    ArrayArgument,
    CallSite,
    FunctionCall,
    Local,
    ProcedureCall,
    ReturnedArgument,
)
from interpreter.runtime.variables import Variable
from interpreter.syntax.nodes import FAULT, Node, is_node, without_brackets
from riscos import RiscOSError

NEVER_RETURN = {"end", "quit", "stop", "error", FAULT}
# These touch only the variables that they name, and never the control stack.
SELF_CONTAINED = {
    *(rule for family in (devices, files, graphics, printing) for rule in family.BUILDERS if rule != "call_code"),
    *("assign", "change", "assign_slice", "swap", "assign_array", "change_array", "matrix_product"),
    *(
        "assign_pseudo_variable",
        "sys",
        "oscli",
        "command",
        "read",
        "restore",
        "restore_relative",
        "report",
        "call",
        *NEVER_RETURN,
    ),
}
# USR reads A%, X% and Y%, and setting LOMEM clears every variable.
_FAR_REACHING = {"USR", "LOMEM"}


def _note(usage: Usage, expression: Expression | None) -> None:
    if isinstance(expression, Hidden | Constant | ArrayArgument | None):
        return
    if isinstance(expression, Variable):
        usage.read.add(expression.name)
    elif isinstance(expression, ReturnedArgument):
        _note(usage, expression.actual)
        usage.borrowed |= {expression.actual.name} if isinstance(expression.actual, Variable) else set()
    elif isinstance(expression, FunctionCall):
        _note_call(usage, expression.site)
    else:
        usage.touches_machine |= isinstance(getattr(expression, "function", None), MachineFunction)
        usage.is_lengthy |= isinstance(expression, Lengthy)
        for operand in _operands_of(expression):
            _note(usage, operand)


def _note_call(usage: Usage, site: CallSite) -> None:
    try:
        site.definition()
    except RiscOSError:
        raise Untranslatable from None
    usage.calls.append(site)
    for argument in site.arguments:
        _note(usage, argument)


def calls_a_routine(expression: Expression) -> bool:
    _note(usage := Usage(), expression)
    return bool(usage.calls)


def _operands_of(expression: Expression) -> list[Expression]:
    match expression:
        case Binary():
            return [expression.left, expression.right]
        case Unary():
            return [expression.operand]
        case Apply():
            return list(expression.operands)
        case Element():
            return list(expression.subscripts)
        case Indirection():
            return [expression.address]
    raise Untranslatable


def sees_too_much(node: Node) -> bool:
    return node.rule == "eval" or any(
        sees_too_much(child) if is_node(child) else isinstance(child, str) and child in _FAR_REACHING
        for child in node.children
    )


def may_scan_keys(node: Node) -> bool:
    """Whether it has an INKEY whose argument may be negative."""
    if node.rule == "builtin" and node.children[0] == "INKEY":
        return not is_node(without_brackets(node.children[1]), "number")
    return any(may_scan_keys(child) for child in node.children if is_node(child))


def inline_usage(statement: Statement) -> Usage | None:
    """None if the statement is not one that can be written out in full."""
    changed: list[Expression] = []
    read: list[Expression] = []
    usage = Usage()
    try:
        match statement:
            case AssignVariable():
                changed, read = [statement.variable], [statement.expression]
            case AssignElement():
                read = [statement.element, statement.expression]
            case AssignMemory() | Change():
                changed, read = [statement.target], [statement.expression]
            case AssignSlice():
                changed, read = [statement.target], [*statement.bounds, statement.text]
            case Swap() if statement.first.kind is statement.second.kind:
                changed = [statement.first, statement.second]
            case Dim() if statement.arrays:
                read = [limit for array in statement.arrays for limit in array.limits]
            case Perform():
                read, usage.touches_machine = list(statement.operands), not isinstance(statement, Compute)
            case Series():
                for part in statement.parts:
                    if (inner := inline_usage(part)) is None:
                        return None
                    usage.add(inner)
            case Local() if all(type(target) is Variable for target, _ in statement.targets):
                usage.late_locals = {target for target, _ in statement.targets if isinstance(target, Variable)}
                usage.borrowed = _names_in(statement.node)
            case ProcedureCall():
                _note_call(usage, statement.site)
            case _:
                return None
        usage.assigned |= {target for target in changed if isinstance(target, Variable)}
        for expression in (*changed, *read):
            _note(usage, expression)
    except Untranslatable:
        return None
    return usage


def _names_in(node: Node) -> set[str]:
    if node.rule in ("function_call", "call") or (node.rule == "swap" and is_node(node.children[0], "array")):
        raise Untranslatable
    if node.rule == "name":
        return {str(node.children[0])}
    return {name for child in node.children if is_node(child) for name in _names_in(child)}


def usage_of(operation: Operation) -> Usage:
    usage = Usage()
    match operation:
        case Do(statement):
            usage = inline_usage(statement) or Usage(borrowed=_names_in(statement.node), touches_machine=True)
            usage.borrowed |= statement.names_in_data() if isinstance(statement, Read) else set()
        case Test(expression, _) | Finish(expression):
            _note(usage, expression)
    return usage

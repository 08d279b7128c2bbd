"""What the command says on stderr."""

import sys

from interpreter.tools.error_report import printable


def tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def notify(message: str) -> None:
    tell("riscbasic: " + "\n".join(map(printable, message.split("\n"))))

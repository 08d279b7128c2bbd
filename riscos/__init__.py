"""An emulated RISC OS 3 machine. These names, and those of `riscos.host`, are all that its users may import."""

from riscos.alphabet import from_unicode, to_unicode
from riscos.errors import Escape, Halt, HaltReason, NotEmulated, RiscOSError
from riscos.files.catalogue import BASIC as BASIC_FILE
from riscos.files.catalogue import TEXT as TEXT_FILE
from riscos.files.channels import Access
from riscos.files.whole_files import replace_file
from riscos.machine import Machine, Settings
from riscos.memory import APPLICATION_START, MAX_APPLICATION_MB, MEGABYTE, SCREEN_END, SCREEN_START, Memory, signed
from riscos.pacing import SPEED_NAMES, Speed
from riscos.swi_table import X_BIT, Registers
from riscos.vdu.modes import MONITOR_TYPES, is_mode

__all__ = [
    "APPLICATION_START",
    "BASIC_FILE",
    "MAX_APPLICATION_MB",
    "MEGABYTE",
    "MONITOR_TYPES",
    "SCREEN_END",
    "SCREEN_START",
    "SPEED_NAMES",
    "TEXT_FILE",
    "X_BIT",
    "Access",
    "Escape",
    "Halt",
    "HaltReason",
    "Machine",
    "Memory",
    "NotEmulated",
    "Registers",
    "RiscOSError",
    "Settings",
    "Speed",
    "from_unicode",
    "is_mode",
    "replace_file",
    "signed",
    "to_unicode",
]

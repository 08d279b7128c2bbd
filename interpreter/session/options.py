"""What the command was asked to do, and which options make no sense together."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from riscos import Speed
from riscos.host import Step


@dataclass(frozen=True)
class Options:
    """Each field is None, false or empty unless its option was given."""

    file: str | None = None
    arguments: list[str] = field(default_factory=list)
    run: str | None = None
    examples: bool = False
    speed: Speed | None = None
    machine: str | None = None
    mode: int | None = None
    monitor: int | None = None
    memory: int | None = None
    root: Path | None = None
    headless: bool = False
    keys: list[Step] = field(default_factory=list)
    seed: int | None = None
    timeout: float | None = None
    fast_path: str | None = None
    screenshot: Path | None = None
    record: Path | None = None
    record_keys: Path | None = None
    replay: Path | None = None
    check: bool = False
    list_file: bool = False
    save: Path | None = None
    profile: bool = False
    debug: bool = False
    breaks: list[str] = field(default_factory=list)

    @property
    def only_reads_files(self) -> bool:
        return self.check or self.list_file or self.save is not None

    @property
    def is_debugging(self) -> bool:
        return self.debug or bool(self.breaks)

    def for_dropped(self, file: str) -> "Options":
        """What was said of the window, and not of its first program, still holds."""
        return Options(
            file, speed=self.speed, timeout=self.timeout, fast_path=self.fast_path, screenshot=self.screenshot
        )

    def given(self, *names: str) -> list[str]:
        """Those of these fields that were given."""
        values = {name: getattr(self, name) for name in names}
        return [name for name, value in values.items() if value is not None and value is not False and value != []]


_FLAGS = {"list_file": "--list", "breaks": "--break"}
_FILE_TOOLS = ("check", "list_file", "save")
_DEBUGGING = ("debug", "breaks")
_OUTPUTS = ("screenshot", "record", "record_keys")
_ONLY_FOR_A_RUN = (*_OUTPUTS, *_DEBUGGING, "keys", "replay", "profile")
# How each one's files start. Its name is easily forgotten, and then the program's is taken for it.
_SIGNATURES = {"record": b"GIF8", "record_keys": b"riscbasic recording"}
# One of the first, with one of the second, cannot work, for this reason.
_CLASHES = (
    (("examples",), (*_FILE_TOOLS, *_ONLY_FOR_A_RUN, "run"), "it only lists the bundled programs"),
    (_FILE_TOOLS, _FILE_TOOLS, "each is a job of its own"),
    (_FILE_TOOLS, _ONLY_FOR_A_RUN, "it does not run the program"),
    (("profile",), _DEBUGGING, "the time spent stopped would be counted"),
    (("replay",), ("keys",), "the keys come from the recording"),
    (("replay",), ("record_keys",), "that would only copy the recording"),
    (("replay", "record_keys"), _DEBUGGING, "a recording cannot tell the debugger's keys from the program's"),
)


def flag(name: str) -> str:
    return _FLAGS.get(name, "--" + name.replace("_", "-"))


def what_is_wrong(options: Options) -> str | None:
    for these, those, reason in _CLASHES:
        for this in options.given(*these):
            if others := [that for that in options.given(*those) if that != this]:
                return f"{flag(this)} cannot be used with {flag(others[0])}: {reason}"
    if options.examples and options.file is not None:
        return "--examples takes no FILE: to run a bundled program, give only its name"
    if options.file is None and not options.replay:
        for name in options.given(*_FILE_TOOLS, *_DEBUGGING, "profile", "run"):
            return f"{flag(name)} needs a FILE"
    if options.arguments:
        for name in options.given("list_file", "save"):
            return f"{flag(name)} takes one FILE, and '{options.arguments[0]}' is another"
    return _what_would_be_overwritten(options)


def _what_would_be_overwritten(options: Options) -> str | None:
    uses = {} if options.file is None else {Path(os.path.realpath(options.file)): "the program"}
    for name in options.given("replay", *_OUTPUTS):
        path = Path(os.path.realpath(getattr(options, name)))
        if path in uses and not path.is_char_device():
            return f"{flag(name)} would overwrite {path.name}, which is {uses[path]}"
        if name in _SIGNATURES and _holds_something_else(path, _SIGNATURES[name]):
            return f"{flag(name)} would overwrite {path.name}, which it did not make: give it a new name, before FILE"
        uses[path] = f"the file of {flag(name)}"
    return None


def _holds_something_else(path: Path, signature: bytes) -> bool:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(len(signature)) not in (b"", signature)
    return False

"""The fast path changes nothing but the time."""

import random

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from interpreter.fastpath.functions import Functions
from tests.fastpath.random_programs import Writer
from tests.support import run_basic


def outcome(program, root, fast_path, **options):
    result = run_basic(program, root, fast_path=fast_path, **options)
    variables = result.basic.variables
    return {
        "status": result.status,
        "text": result.text,
        "report": result.errors,
        # As text, so that 1 is not 1.0 and 0.0 is not -0.0.
        "scalars": {name: repr(value) for name, value in variables.scalars_in_use().items()},
        "arrays": {name: repr(array.items) for name, array in variables.arrays_in_use().items()},
        "memory": result.basic.machine.memory.read(result.basic.workspace.lomem, 1000),
    }


# A seed cannot be made any simpler, so there is no shrinking.
@settings(max_examples=250, phases=[Phase.generate], suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 1 << 32).map(lambda seed: Writer(random.Random(seed)).program()))
def test_any_program(tmp_path, program):
    assert outcome(program, tmp_path, "always", timeout=10) == outcome(program, tmp_path, "off", timeout=10)


@pytest.fixture
def translated(monkeypatch):
    """The Python functions that have been made."""
    names, define = [], Functions.define

    def recording(self, name, *rest):
        function = define(self, name, *rest)
        names.append(name)
        return function

    monkeypatch.setattr(Functions, "define", recording)
    return names


HOT = {
    "an error deep in calls": "FOR I%=200 TO 0 STEP -1:PROCa(I%):NEXT\n"
    "DEF PROCa(N%):LOCAL I%:I%=7:X=FNb:ENDPROC\nDEF FNb=1/N%",
    "a local handler": "FOR I%=1 TO 300:ON ERROR LOCAL E%+=1:NEXT:END\nFOR J%=0 TO 9:A%+=9 DIV (I% MOD 7+J%):NEXT:NEXT",
    "endless recursion": "ON ERROR PRINT ERL,D%:END\nPROCa\nDEF PROCa:LOCAL A:D%+=1:FOR A=1 TO 2:PROCa:NEXT:ENDPROC",
    "loops left open for ever": "10 ON ERROR PRINT ERR,ERL,D%:END\n20 D%+=1:REPEAT:A%+=1:B%+=1:GOTO 20",
    "one NEXT for three loops": "FOR I%=1 TO 70:FOR J%=1 TO 3:FOR K%=1 TO 2:A%+=I%*J%+K%:NEXT K%,J%,I%:PRINT A%",
    "the top of the integers": "FOR I%=&7FFFFF00 TO &7FFFFFFF:A%+=I%:NEXT",
    "a statement that is left to the walker": 'FOR I%=1 TO 300:A%+=I%:B%=EVAL"A%*2":C%+=B%:D%=C% MOD 7:NEXT',
    "CLEAR": "FOR I%=1 TO 300:n=I%:FOR J%=1 TO 99:n+=1:NEXT:IF I%=200 THEN CLEAR\nA%+=n:NEXT",
    "a caller's LOCAL": "FOR I%=1 TO 200:PROCa:NEXT:END\n"
    "DEF PROCa:LOCAL n:n=I%:PROCb:T%+=n:ENDPROC\nDEF PROCb:n+=1:ENDPROC",
    "TRACE": "FOR I%=1 TO 200\nIF I%=190 THEN TRACE ON\nA%+=FNa\nNEXT:END\nDEF FNa=I%",
    "a long CASE": "FOR I%=1 TO 200\nCASE I% OF\n"
    + "".join(f"WHEN {n}:A%+={n}\n" for n in range(150))
    + "ENDCASE\nNEXT",
}


@pytest.mark.parametrize("name", HOT)
def test_hot_programs(tmp_path, translated, name):
    expected = outcome(HOT[name], tmp_path, "off", memory_mb=1)
    assert not translated
    for mode in ("auto", "always"):
        assert outcome(HOT[name], tmp_path, mode, memory_mb=1) == expected
    assert translated


@pytest.mark.parametrize(
    "loop",
    ["REPEAT A%+=1:T%=TIME:UNTIL 0", "FOR I%=1 TO 9999:T%=TIME:NEXT", "20 A%+=FNa:B%+=1:GOTO 20\n30 DEF FNa=TIME"],
)
def test_escape_comes_at_the_same_moment(tmp_path, loop):
    off, *others = (outcome(loop, tmp_path, mode, keys="{wait 50}{Escape}") for mode in ("off", "auto", "always"))
    assert off["status"] == 130
    assert others == [off, off]


@pytest.mark.parametrize(
    "loop", ["REPEAT UNTIL 0", "10 GOTO 10", "FOR X=0 TO 1E30:NEXT", "FOR I%=0 TO 2E9:NEXT", "WHILE 1:ENDWHILE"]
)
def test_the_time_limit_stops_a_translated_loop(run, translated, loop):
    assert run(loop, fast_path="always", timeout=0.3).status == 124
    assert translated


def test_an_edited_program_is_translated_afresh(run):
    keys = "10 FOR I%=1 TO 200:A%=FNa:NEXT:PRINT ;A%:END\n20 DEF FNa=1\nRUN\n20 DEF FNa=2\nRUN\n"
    assert [line for line in run(None, keys=keys).lines if line.isdigit()] == ["1", "2"]


def test_a_chained_program_has_its_own_routines(output, tmp_path):
    listing = "FOR I%=1 TO 200:A%=FNa:NEXT:PRINT ;A%:{}\nDEF FNa={}"
    (tmp_path / "Next").write_text(listing.format("END", 2))
    assert output(listing.format('CHAIN "Next"', 1)) == ["1", "2"]

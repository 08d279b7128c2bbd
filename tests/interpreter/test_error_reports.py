import pytest

from interpreter.loading.loader import load_listing
from interpreter.source.tokenised_file import program_image

PROGRAM = """\
score%=5:PROCouter(3)
DEF PROCouter(n):IF n>0 THEN PROCouter(n-1) ELSE GOSUB 30
X=EVAL"FNinner"
DEF FNinner
  COLOR 1:P.n;:IF n THEN 30 ELSE P.sc0re%
"""


def test_the_report_marks_the_statement_and_lists_the_calls(run):
    assert run(PROGRAM).errors.splitlines() == [
        "test.bas:5: Unknown or missing variable at line 50",
        "    COLOR 1:P.n;:IF n THEN 30 ELSE P.sc0re%",
        "                                   ^",
        "  sc0re% has not been given a value",
        "  did you mean score%?",
        "  in FNinner, called from test.bas:3 (line 30)",
        "  in GOSUB, called from test.bas:2 (line 20)",
        "  in PROCouter, called from test.bas:2 (line 20), 3 times",
        "  in PROCouter, called from test.bas:1 (line 10)",
    ]


def test_a_tokenised_line_is_shown_as_list_shows_it(run):
    assert run(program_image(load_listing("", b"20 CLS:X=1/0"))).errors.splitlines() == [
        "test.bas: Division by zero at line 20",
        "    20 CLS:X=1/0",
        "           ^",
    ]


def test_an_error_in_a_library_names_its_file(run, tmp_path):
    (tmp_path / "tools.bas").write_text("REM\nDEF PROCbad:STOP")
    report = run('LIBRARY "tools":PROCbad').errors
    assert report.startswith("tools.bas:2: Stopped at line 20")
    assert report.endswith("in PROCbad, called from test.bas:1 (line 10)")


@pytest.mark.parametrize(
    ("program", "likely"),
    [
        ("total%=1:PRINT total", "total%"),
        ("Lives=1:PRINT lives", "Lives"),
        ("count=0:cuont+=1", "count"),
        ("DIM board(8):PRINT bord(1)", "board()"),
        ("PROCdarw_map\nDEF PROCdraw_map\nDEF PROCother", "PROCdraw_map"),
        ("PROCscore\nDEF FNscore", "FNscore"),
        ('PRNT "x"', "PRINT"),
        ("PRINT rnd(6)", "RND"),
        ("apple=1:PRINT zebra", None),
        ("PROCa\nDEF PROCb", None),
    ],
)
def test_the_likely_name(run, program, likely):
    suggestions = [line for line in run(program).errors.splitlines() if "did you mean" in line]
    assert suggestions == ([f"  did you mean {likely}?"] if likely else [])


def test_a_long_chain_of_calls_is_cut_short(run):
    assert len(run("PROCa\nDEF PROCa:PROCb\nDEF PROCb:PROCa").errors.splitlines()) == 15


def test_control_codes_do_not_reach_the_terminal(run):
    assert "\x1b" not in run('ERROR 1,CHR$27+"[2J"').errors


def test_a_comment_in_assembler_is_not_taken_for_another_dialect(run):
    errors = run("DIM c 9:P%=c\n[OPT 2\nMOV R0,#257 \\ x:\\ y\n]").errors
    assert "Bad immediate constant" in errors and "Windows" not in errors

"""The rules of the assembler that the recorded cases leave out. Encodings are from the ARM data sheet."""

import random

import pytest

from tests.support import PROJECT


@pytest.fixture
def words(run):
    """What the source assembles to at &8000."""

    def words_of(source, before=""):
        result = run(f"{before}\nDIM C% 999:FOR S%=4 TO 6 STEP 2:O%=C%:P%=&8000\n[OPT S%\n{source}\n]:NEXT")
        assert result.errors == ""
        start, end = result.variable("C%"), result.variable("O%")
        code = result.basic.machine.memory.read_words(start, (end - start) // 4)
        return " ".join(f"{word & 0xFFFFFFFF:08X}" for word in code)

    return words_of


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("RSB R1,R2,R3:SBC R1,R2,R3:RSCS R1,R2,R3:CMN R2,R3:MVN R1,R3", "E0621003 E0C21003 E0F21003 E1720003 E1E01003"),
        ("MOV R0,R1,RRX:MOV R0,R1,ASL #2:MOV R0,R1,ROR #31", "E1A00061 E1A00101 E1A00FE1"),
        ("moveqs r0,r1,lsl r2:ldmfd r13!,{r0,pc}^:Orr r0,r0,#1:ORr R0,R0,#1", "01B00211 E8FD8001 E3800001 E3800001"),
        ("MOV  R0 , R1 , LSL # 2:LDR R0 , [ R1 , - R2 ] !", "E1A00101 E7310002"),
        ("STMFA 0,{1}:STMED 0,{1}:STMEA 0,{1}:LDMFA 0,{1}", "E9800002 E8000002 E8800002 E8100002"),
        ("LDMED 0,{1}:LDMEA 0,{1}:LDMIA R0,{R5-R2,R7-R7}", "E9900002 E9100002 E89000BC"),
        ("LDR R0,[R1,R2,RRX]:LDR R0,[R1,+R2]:LDRT R0,[R1]", "E7910062 E7910002 E4B10000"),
        (".x BL x:BLE x:BLS x:BLLE x:BLEQ x:BLO x", "EBFFFFFE DAFFFFFD 9AFFFFFC DBFFFFFB 0BFFFFFA 3AFFFFF9"),
        (".x Bx:BLx:BNEx:BLTx:BLLTx", "EAFFFFFE EBFFFFFD 1AFFFFFC BAFFFFFB BBFFFFFA"),
        ("EQUB 1:.x NOP:B x", "00000001 E1A00000 EAFFFFFD"),
        ("SWP R0,R1,[R2]:SWPNEB R3,R4,[R5]:NOP", "E1020091 11453094 E1A00000"),
        ("MRS R1,CPSR:MRSEQ R2,SPSR:MSR CPSR_f,#1<<28:MSR CPSR_c,R3", "E10F1000 014F2000 E328F201 E121F003"),
        ("MSR CPSR_flg,R0:MSR SPSR_cxsf,R0:MSR CPSR_all,R0:msr cpsr,r0", "E128F000 E16FF000 E129F000 E129F000"),
        ("STMFD SP!,{LR}:MOV pc,lr", "E92D4000 E1A0F00E"),
        ('SWI "XOS_WriteI":SWI "OS_Claim":SWI "XWimp_SlotSize":SWI 1.9', "EF020100 EF00001F EF0600EC EF000001"),
        ('DCB "a:;b":= 1.5:DCW &10203:EQUS "":EQUB -1', "623B3A61 FF020301"),
        ('MOV R0,#ASC":" ; a remark:EQUD 1 REM one:EQUD 2\nREM "two:EQUD 3', "E3A0003A 00000001 00000002 00000003"),
        ("EQUB 1:ALIGN:ALIGN ; none:EQUD P% AND &FF", "00000001 00000004"),
        ('EQUD EVAL"ahead":.ahead', "00008004"),
    ],
)
def test_encodings(words, source, expected):
    assert words(source) == expected


def test_a_register_is_any_factor(words):
    before = "DIM r%(2):r%(1)=3:x=1:link%=14:sp=12:speed=5"
    source = "ADD r%(1),(x+1),ABS-4:STMFD (sp)!,{x-r%(1),link%}:STMFD sp!,{speed}:MOV &A,%11,LSL x"
    assert words(source, before) == "E0823004 E92C400E E92C0020 E1A0A113"


def test_labels_of_every_kind(output):
    source = "P%=B%+16:[OPT 2:.!B%:.B%!4:.B%?8:.|C%:.r(1):. spaced:.last]"
    then = "PRINT ;!B%=P%;B%!4=P%;B%?8=(P% AND 255);|C%=P%;r(1)=P%;spaced=P%;last=P%"
    assert output(f"DIM B% 99,C% 9,r(1):{source}{then}") == ["-1" * 7]


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("MOV 16,R0", "3 Bad register"),
        ("MOV R0,-1", "3 Bad register"),
        ("MOV R16,R0", "26 Unknown or missing variable"),
        ("MOV R0,", "26 Unknown or missing variable"),
        ("B nowhere", "26 Unknown or missing variable"),
        ("MOV R0,#-1", "2 Bad immediate constant"),
        ("MOV R0,#&102", "2 Bad immediate constant"),
        ("MOV R0,R1,LSL #32", "2 Bad shift"),
        ("MOV R0,R1,LSR #0", "2 Bad shift"),
        ("MOV R0,R1,ROR #32", "2 Bad shift"),
        ("LDR R0,[R1,R2,LSL R3]", "2 Bad shift"),
        ("LDR R0,P%+4104", "2 Bad address offset"),
        ("MLA R1,R1,R2,R3", "3 Duplicate register in multiply"),
        ("MLA R0,R1,R2", "5 Missing ,"),
        ("LDR R0,[R1 R2]", "5 Missing ,"),
        ("LDMIA R0,{R1", "27 Missing }"),
        ("MOV R0,R1,UP #1", "16 Syntax error"),
        ("LDM R0,{R1}", "16 Syntax error"),
        ("MOV R0,R1 R2", "16 Syntax error"),
        ("EQUB 1,2", "16 Syntax error"),
        ("MOV R0,#1]", "16 Syntax error"),
        (".1", "16 Syntax error"),
        (".a$", "6 Type mismatch: numeric variable needed"),
        ("EQUS 1", "6 Type mismatch: string needed"),
        ('EQUD "a"', "6 Type mismatch: number needed"),
        ("EQUD 1E10", "20 Number too big"),
        ('SWI "OS_Nothing"', "486 SWI name not known"),
        ("PRINT 1", "1 No such mnemonic"),
        ("MOVE R0,R1", "1 No such mnemonic"),
        ("FNnone", "29 No such function/procedure"),
    ],
)
def test_errors(output, source, error):
    assert output(f'ON ERROR PRINT ;ERR;" ";REPORT$:END\nDIM C% 99:P%=C%:[OPT 2:{source}\n]') == [error]


@pytest.mark.parametrize(
    ("source", "hint"),
    [
        *[(source, "6502") for source in ("LDA #5", ".go JSR &FFEE", "AND #7", "CMP (&70),Y", "adc &70,X", "ORA #1")],
        *[("UMULL R0,R1,R2,R3", "later ARM"), ("LDRH R0,[R1]", "later ARM"), ("ADFD F0,F1,F2", "floating point")],
        ("ADRL R0,P%", "other assemblers"),
    ],
)
def test_another_processors_source_is_named(run, source, hint):
    assert hint in run(f"DIM C% 99:P%=C%:[OPT 2\n{source}\n]").errors


def test_a_mistake_in_arm_source_is_not_blamed_on_the_6502(run):
    assert "6502" not in run("DIM C% 99:P%=C%:[OPT 2:CMP R0:]").errors


def test_the_listing(output):
    source = '[\n.a_very_long_label EQUW &ABC:EQUB 5:EQUS "abc":EQUS "longer":ALIGN\n; note\n .in ORR R0,R0,#1\n.end]'
    assert output(f"P%=&20000\n{source}") == [
        "00020000",
        "00020000 0ABC     .a_very_long_label EQUW &ABC",
        "00020002 05                 EQUB 5",
        '00020003 636261             EQUS "abc"',
        '00020006                    EQUS "longer"',
        "0002000C                    ALIGN",
        "0002000C                    ; note",
        "0002000C E3800001           .in ORR R0,R0,#1",
    ]


def test_a_macro_sees_labels_that_are_still_to_come(output):
    program = """DIM C% 99:FOR S%=0 TO 2 STEP 2:P%=C%:[OPT S%:FNdistance:NOP:.later:]:NEXT:PRINT ;!C%:END
        DEF FNdistance:D%=later-P%:[OPT S%:EQUD D%:]:=0"""
    assert output(program) == ["8"]


def test_unknown_variables_are_errors_again_after_an_error_in_the_assembler(run):
    result = run("ON ERROR ON ERROR OFF:PRINT unknown:END\nDIM C% 9:P%=C%:[OPT 0:LDA #1:]")
    assert "Unknown or missing variable" in result.errors


def test_basic_carries_on_after_the_bracket(output):
    program = """DIM C% 99:P%=C%
        WHILE FALSE:[OPT 2
        NOP:]ENDWHILE
        [OPT 2
        NOP ; it's done:]IF P%=C% THEN PRINT "no" ELSE PRINT "yes"
        IF FALSE THEN
        [OPT 2
        NOP
        ]
        ENDIF
        PRINT ;P%-C%:[OPT 2"""
    assert output(program) == ["yes", "4"]


def test_any_text_gives_code_or_an_error(run):
    pieces = 'MOV LDR STM FD ADD B L MUL SWP MSR CPSR EQU S D R0 R15 PC sp x a$ a( # , [ ] { } ! ^ - LSL 1 . FN " ; ) :'
    dice = random.Random(1)
    lines = ["".join(dice.choices([*pieces.split(), " ", ","], k=dice.randrange(1, 9))) for _ in range(500)]
    body = "".join(f"{10 + 2 * at} P%=C%:[OPT 2:{line}\n{11 + 2 * at} ]:GOTO 3\n" for at, line in enumerate(lines))
    start = "1 DIM C% 999,a(3):x=1\n2 ON ERROR REM\n3 N%+=1:IF N%>500 THEN END\n4 GOTO 8+2*N%\n"
    result = run(start + body)
    assert (result.status, result.variable("N%")) == (0, 501)


def test_the_example_in_the_manual(output):
    assert output((PROJECT / "docs/assembler.md").read_text("utf-8").split("```")[1]) == ["      5050"]

"""Measures --check: how many type-in slips it catches, and how often it cries wolf.

Run it as `python -m tests.bench.slips [-v]`. Each trial makes one slip, at random, in one of the sample listings.
"""

import random
import re
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from interpreter.source.keywords import TOKEN_OF_KEYWORD
from tests.support import run_basic
from tests.tools.support import case_programs, findings_in, sample_listings

TRIALS = 100
_CODE = re.compile(r'"[^"]*"|(?<![A-Z])(?:REM|DATA).*|(?:^|:) *\*.*|;.*')
_VARIABLE = r"(?<![\w&])[a-z][a-z_0-9]{2,}[%$]?"
_ROUTINE = r"(?<!DEF )(?<!DEF)(?:PROC|FN)[a-z_0-9]{3,}"
_KEYWORD = r"\b(?:" + "|".join(word for word in TOKEN_OF_KEYWORD if word.isalpha() and len(word) > 3) + r")\b"
_LOOK_ALIKE = {"o": "0", "O": "0", "0": "O", "l": "1", "I": "1", "1": "l"}


def look_alike(word, chance):
    places = [at for at, character in enumerate(word) if character in _LOOK_ALIKE]
    at = chance.choice(places) if places else None
    return None if at is None else word[:at] + _LOOK_ALIKE[word[at]] + word[at + 1 :]


def one_key(word, chance):
    """Leaves out, doubles or swaps a letter of the name."""
    start = len(re.match("(PROC(?=.)|FN)?", word)[0])
    at = chance.randrange(start, len(word.rstrip("%$")) - 1)
    return word[:at] + chance.choice(["", word[at] * 2, word[at + 1] + word[at] + "\b"]) + word[at + 1 :]


def removed(word, chance):
    return ""


# Each has what to find, how to spoil it, and whether the checker should name the original.
SLIPS = {
    "look-alike in a variable": (_VARIABLE, look_alike, True),
    "look-alike in a number": (r"(?<![\w&.])\d+", look_alike, True),
    "look-alike in a keyword": (_KEYWORD, look_alike, True),
    "one key in a variable": (_VARIABLE, one_key, True),
    "one key in a PROC or FN call": (_ROUTINE, one_key, True),
    "one key in a keyword": (_KEYWORD, one_key, True),
    "% or $ left off": (r"(?<![\w&])[a-z]\w*[%$]", lambda word, chance: word[:-1], True),
    "bracket or quote left out": (r'[()"]', removed, False),
    "argument left out": (r"(?:(?<=PROC)|(?<=FN))\w+\([\w%$]+,", lambda word, chance: word.split("(")[0] + "(", False),
    "closing line left out": (r"^ *(?:NEXT|UNTIL|ENDWHILE|ENDIF|ENDCASE|ENDPROC)\b[^:\n]*$", removed, False),
}


def spoilt(text, pattern, spoil, chance):
    """The text with one slip in it, and the word as it was."""
    code = "\n".join(_CODE.sub(lambda found: _blanked(found[0]), line) for line in text.split("\n"))
    places = list(re.finditer(pattern, code, re.MULTILINE))
    if not places:
        return None
    start, end = chance.choice(places).span()
    word, new = text[start:end], spoil(text[start:end], chance)
    new = new and re.sub("\b.", "", new)
    return None if new in (None, word) else (text[:start] + new + text[end:], word)


def _blanked(text):
    return f'"{" " * (len(text) - 2)}"' if text.startswith('"') else " " * len(text)


def measure_slips(folder, verbose):
    texts = [text for text in sample_listings().values() if 10 < text.count("\n") < 400]
    usual = {text: set(findings_in(text, folder)) for text in texts}
    print(f"{'slip':30} {'reported':>8} {'as an error':>12} {'right name':>11}")
    for name, (pattern, spoil, is_named) in SLIPS.items():
        chance, counts = random.Random(name), Counter()
        while counts["trials"] < TRIALS:
            if not (trial := spoilt(text := chance.choice(texts), pattern, spoil, chance)):
                continue
            found = [each for each in findings_in(trial[0], folder) if each not in usual[text]]
            # Where the slip is in a variable's only assignment, the two names are given the other way round.
            named = any(re.search(rf"mean .*{re.escape(trial[1])}|{re.escape(trial[1])}.*mean", each) for each in found)
            counts.update(trials=1, found=bool(found), error=any("warning:" not in each for each in found), named=named)
            if verbose and not (named if is_named else found):
                print("  ", trial[1], "->", set(trial[0].split("\n")) - set(text.split("\n")), found[:2])
        shares = [f"{counts[key] / TRIALS:.0%}" for key in ("found", "error", "named")]
        print(f"{name:30} {shares[0]:>8} {shares[1]:>12} {shares[2] if is_named else '-':>11}")


def measure_false_alarms(folder, verbose):
    """Of the conformance programs that meet no error as they run, not even one that they trap."""
    counts = Counter()
    for name, (text, keys) in case_programs("*/*.txt").items():
        result = run_basic(text, folder, keys=keys)
        if result.status == 0 and not result.basic.last_error.message:
            found = findings_in(text, folder)
            errors = [each for each in found if "warning:" not in each]
            counts.update(programs=1, errors=bool(errors), warnings=bool(found and not errors))
            if verbose and found:
                print("  ", name, *found, sep="\n     ")
    print(f"\nOf {counts['programs']} programs that run cleanly, {counts['errors']} get an error,", end=" ")
    print(f"and {counts['warnings']} only a warning.")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        measure_slips(Path(scratch), "-v" in sys.argv)
        measure_false_alarms(Path(scratch), "-v" in sys.argv)

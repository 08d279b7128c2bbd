"""Scores all 2,598,960 poker hands with Draw Poker's FNscore, checks the totals, and times it.

Run it as `make poker-hands`. Debian's `brandy` is timed too, if it is there.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from run import PROJECT, ours, timed

HANDS = {
    "high card": 1_302_540,
    "one pair": 1_098_240,
    "two pairs": 123_552,
    "three of a kind": 54_912,
    "straight": 10_200,
    "flush": 5_108,
    "full house": 3_744,
    "four of a kind": 624,
    "straight flush": 36,
    "royal flush": 4,
}
DIFFERENT_SCORES = 7_462
# `seen%` has a bit for each score.
EVERY_HAND = """PROCinit_rules:DIM cards%(4),hands%(9),seen%(10*32768)
FOR A%=0 TO 47:cards%(0)=A%:FOR B%=A%+1 TO 48:cards%(1)=B%:FOR C%=B%+1 TO 49:cards%(2)=C%
FOR D%=C%+1 TO 50:cards%(3)=D%:FOR E%=D%+1 TO 51:cards%(4)=E%
S%=FNscore(cards%()):hands%(S%>>20)+=1
IF (seen%(S%>>5) AND (1<<(S% AND 31)))=0 THEN seen%(S%>>5)=seen%(S%>>5) OR (1<<(S% AND 31)):N%+=1
NEXT:NEXT:NEXT:NEXT:NEXT
FOR R%=0 TO 9:PRINT ;hands%(R%):NEXT:PRINT ;N%
"""


def main():
    with tempfile.TemporaryDirectory() as folder:
        listing = Path(folder, "hands.bas")
        listing.write_text(EVERY_HAND + "END\n" + (PROJECT / "programs/DrawPoker.bas").read_text())
        seconds, megabytes, output = ours(listing)
        *counts, different = map(int, output.split())
        for name, count in zip(HANDS, counts, strict=True):
            print(f"{name:16}{count:10,}")
        print(f"{sum(counts):,} hands and {different:,} different scores, in {seconds:.1f} s and {megabytes:.0f} MB")
        if (counts, different) != ([*HANDS.values()], DIFFERENT_SCORES):
            sys.exit("those totals are wrong")
        if shutil.which("brandy"):
            peer = timed("brandy", "-size", "8m", "-quit", listing)[0]
            print(f"brandy takes {peer:.1f} s, so the ratio is {seconds / peer:.2f}")


if __name__ == "__main__":
    main()

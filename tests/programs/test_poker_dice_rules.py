from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, product

import pytest

from tests.programs.poker_dice import FACES, as_list, numbers, printed

EXAMPLES = [
    ("9 10 J Q A", 26833, 480),
    ("10 10 J Q A", 44312, 3600),
    ("9 9 K K A", 86912, 1800),
    ("10 10 10 9 K", 109120, 1200),
    ("9 10 J Q K", 153809, 120),
    ("10 J Q K A", 191258, 120),
    ("10 10 10 Q Q", 206848, 300),
    ("10 10 10 10 K", 240128, 150),
    ("A A A A A", 286720, 6),
]
BEST_PLAY = [
    ("9 10 J Q A", "Q A", 0.540175),
    ("10 10 J Q A", "10 10 A", 0.490111),
    ("9 9 K K A", "K K A", 0.394553),
    ("10 10 10 9 K", "10 10 10 K", 0.551684),
    ("9 10 J Q K", "10 J Q K", 0.159425),
    ("10 J Q K A", "A", 0.043447),
    ("10 10 10 Q Q", "10 10 10", 0.238816),
    ("10 10 10 10 K", "10 10 10 10", 0.285792),
    ("9 9 9 9 9", "", 0.151202),
    ("A A A A A", "", 0.071108),
]
HANDS = list(combinations_with_replacement(range(1, 7), 5))


@cache
def scores():
    """Every throw's score. The listing leaves the dice as they were."""
    lines = printed("""
        DIM dice%(4),copy%(4)
        FOR throw%=0 TO 7775
          rest%=throw%
          FOR die%=4 TO 0 STEP -1:dice%(die%)=rest% MOD 6+1:rest%=rest% DIV 6:NEXT
          copy%()=dice%():PRINT ;FNscore(dice%())
          copy%()=copy%()-dice%():IF MOD copy%()<>0 THEN ERROR 1,"The dice were changed"
        NEXT""")
    return dict(zip(product(range(1, 7), repeat=5), map(int, lines), strict=True))


@cache
def solution():
    """The starter's chance, and the held faces and the chance for each hand. The dice are given unsorted."""
    shuffled = [(*hand[2:], *hand[:2]) for hand in HANDS]
    starter, *lines = printed(
        "PROCinit_rules:DIM dice%(4):PRINT ;starter_chance\n"
        + "".join(f"dice%()={','.join(map(str, dice))}:PROCshow\n" for dice in shuffled)
        + 'END\nDEF PROCshow:PRINT ;FNbest_hold(dice%());" ";FNwin_chance(dice%()):ENDPROC'
    )
    plays = {}
    for hand, dice, line in zip(HANDS, shuffled, lines, strict=True):
        mask, chance = line.split()
        plays[hand] = tuple(sorted(face for die, face in enumerate(dice) if int(mask) >> die & 1)), float(chance)
    return float(starter), plays


def test_all_7776_throws_fall_into_the_right_ranks():
    ranks = Counter(score >> 15 for score in scores().values())
    assert [ranks[rank] for rank in range(9)] == [throws for _, _, throws in EXAMPLES]
    assert len(set(scores().values())) == 252


def test_a_score_does_not_depend_on_the_order_of_the_dice():
    assert all(score == scores()[tuple(sorted(dice))] for dice, score in scores().items())


def test_the_example_scores():
    assert [scores()[tuple(numbers(hand))] for hand, _, _ in EXAMPLES] == [score for _, score, _ in EXAMPLES]


def test_the_table_of_best_holds_and_odds():
    starter, plays = solution()
    assert starter == pytest.approx(0.532281, abs=5e-7)
    for hand, hold, chance in BEST_PLAY:
        held, odds = plays[tuple(sorted(numbers(hand)))]
        assert " ".join(FACES[face - 1] for face in held) == hold
        assert odds == pytest.approx(chance, abs=5e-7)


def test_no_hold_is_better_than_the_chosen_one():
    """Throws the free dice in every way, which the listing's own method never does."""
    _, plays = solution()

    @cache
    def outcomes(held):
        return Counter(tuple(sorted(held + rest)) for rest in product(range(1, 7), repeat=5 - len(held)))

    def worth(held, to_beat):
        wins = sum(ways * (1 - plays[hand][1]) for hand, ways in outcomes(held).items() if scores()[hand] > to_beat)
        return wins / 6 ** (5 - len(held))

    for hand in (hand for hand in HANDS if len(set(hand)) > 1):
        chosen, chance = plays[hand]
        best = max(worth(held, scores()[hand]) for size in range(5) for held in set(combinations(hand, size)))
        assert worth(chosen, scores()[hand]) == pytest.approx(best, abs=1e-7) == chance


def test_in_a_challenge_it_chases_only_faces_that_are_good_enough():
    holds = printed(f"""
        PROCinit_rules:DIM dice%(4):dice%()={as_list("9 9 K 9 9")}
        PRINT ;FNchallenge_hold(dice%(),1,2,chance)
        PRINT ;FNchallenge_hold(dice%(),2,2,chance)
        PRINT ;FNchallenge_hold(dice%(),6,2,chance)""")
    assert list(map(int, holds)) == [0b11011, 0b00100, 0]


def test_a_die_has_six_faces():
    assert set(printed("FOR I%=1 TO 200:PRINT ;FNroll:NEXT")) == set("123456")

import random
from collections import Counter
from itertools import combinations, combinations_with_replacement

import pytest

import riscbasic
from tests.programs.draw_poker import as_list, cards, strength, with_game


@pytest.fixture(scope="module")
def rules():
    game = riscbasic.load("DrawPoker", seed=1)
    game.call("PROCinit_rules")
    return game


def one_hand_of_each_value():
    """In any order, and with the suits turned about."""
    chance = random.Random(1)
    mixed = [
        [(value, place) for place, value in enumerate(values)]
        for values in combinations_with_replacement(range(13), 5)
        if len(set(values)) > 1
    ]
    flushes = [[(value, 0) for value in values] for values in combinations(range(13), 5)]
    for hand in mixed + flushes:
        turn = chance.randrange(4)
        yield chance.sample([value * 4 + (suit + turn) % 4 for value, suit in hand], 5)


def test_the_7462_values_are_all_different_and_in_order(rules):
    hands = sorted(one_hand_of_each_value(), key=strength)
    given = [list(hand) for hand in hands]
    scores = [rules.call("FNscore", hand) for hand in given]
    assert given == hands
    assert scores == sorted(set(scores))
    assert [score >> 20 for score in scores] == [strength(hand)[0] for hand in hands]
    ranks = Counter(score >> 20 for score in scores)
    assert [ranks[rank] for rank in range(10)] == [1277, 2860, 858, 858, 10, 1277, 156, 156, 9, 1]


@pytest.mark.parametrize(
    ("hand", "name"),
    [
        ("Qc Ks Ad 2h 3h", "High card, Ace"),
        ("6c 6s Ad 2h 3h", "One pair, Sixes"),
        ("4c Ks 4d Kh Ah", "Two pairs, Kings and Fours"),
        ("9c 9s 9d Kh 2h", "Three of a kind, Nines"),
        ("Ac 2s 3d 4h 5h", "Straight, Five high"),
        ("2h 9h Jh 4h 5h", "Flush, Jack high"),
        ("7c 7s 7d Qh Qs", "Full house, Sevens and Queens"),
        ("Tc Ts Td Th Ah", "Four of a kind, Tens"),
        ("Ad 2d 3d 4d 5d", "Straight flush, Five high"),
        ("Ts Js Qs Ks As", "Royal flush"),
    ],
)
def test_the_names_of_hands(rules, hand, name):
    assert rules.call("FNname", rules.call("FNscore", cards(hand))) == name


@pytest.mark.parametrize(
    ("kept", "swapped"),
    [
        ("Ts Js Qs Ks As", ""),
        ("5d 6d 7d 8d 9d", ""),
        ("Tc Ts Td Th 2h", ""),
        ("7c 7s 7d Qh Qs", ""),
        ("2h 9h Jh 4h 5h", ""),
        ("Ac 2s 3d 4h 5h", ""),
        ("9c 9s 9d", "Kh 2h"),
        ("4c Ks 4d Kh", "Ah"),
        ("6c 6s", "Ad 2h 3h"),
        ("6c 6h", "7h 8h 9h"),  # a pair comes before four of a flush or a run
        ("2h 6h 9h Qh", "As"),
        ("5h 6h 7h Qh", "8s"),  # a flush comes before a run
        ("5c 6h 7h 8s", "Kh"),  # four of a run come before three of a flush
        ("Jc Qh Kd As", "2s"),
        ("Ac 2h 3d 4s", "9s"),
        ("2h 7h Jh", "8s 9d"),
        ("8c 9h Td", "As 2s"),
        ("Qc Kh Ad", "2s 3s"),  # the higher of two runs
        ("Ac 2h 3d", "Ks 8s"),  # a run does not turn the corner
        ("Kd", "2c 5h 8s Jd"),
        ("Ad", "Kc 2h 8s 9d"),
    ],
)
def test_the_dealers_draw(rules, kept, swapped):
    hand = cards(f"{kept} {swapped}")
    for order in (hand, sorted(hand), sorted(hand, reverse=True)):
        keeps = rules.call("FNdealer_keeps", order)
        assert {card for place, card in enumerate(order) if keeps >> place & 1} == set(cards(kept))


def test_the_shuffle_gives_each_card_each_place_about_equally():
    result = with_game("""
        PROCinit_rules:DIM seen%(51,51)
        FOR deal%=1 TO 2600:PROCshuffle:FOR place%=0 TO 51:seen%(place%,deck%(place%))+=1:NEXT:NEXT""")
    seen = result.basic.variables.array("seen%").value.items
    # Chi-squared should be 2,652, give or take 73.
    assert 2400 < sum((count - 50) ** 2 / 50 for count in seen) < 2900


def test_the_dealers_plan_for_every_throw_of_chance():
    def plans(rank, bet):
        return Counter(
            with_game(f"""
                FOR chance%=1 TO 100:PRINT ;FNdealers_plan({rank},{bet},bluffing%);" ";bluffing%:NEXT:END
                DEF FNpercent=chance%""").lines
        )

    assert plans(0, 3) == plans(3, 25) == {"8 -1": 10, "2 0": 45, "0 0": 45}
    assert plans(0, 2) == {"8 -1": 10, "2 0": 90}
    assert plans(4, 1) == {"4 0": 100}
    assert plans(9, 25) == {"9 0": 100}


def test_only_a_bluffer_folds_after_raising_and_only_after_three_raises():
    cases = [(8, 2, -1), (8, 3, -1), (8, 8, -1), (2, 2, 0), (9, 5, 0), (0, 0, 0)]
    counting = "folds%=0:FOR chance%=1 TO 100:folds%-=FNdealer_folds({}):NEXT:PRINT ;folds%\n"
    program = "".join(counting.format(as_list(case)) for case in cases) + "END\nDEF FNpercent=chance%"
    assert with_game(program).lines == ["0", "40", "40", "0", "0", "100"]

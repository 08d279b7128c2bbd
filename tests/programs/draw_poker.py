"""Drives Draw Poker as a library, and ranks hands in another way than the listing does."""

from collections import Counter

from tests.support import PROJECT, run_basic

PROGRAMS = PROJECT / "programs"
VALUES, SUITS = "23456789TJQKA", "cdhs"


def cards(hand):
    """From "Ah Td" to the listing's numbers."""
    return [VALUES.index(value) * 4 + SUITS.index(suit) for value, suit in hand.split()]


def as_list(numbers):
    return ",".join(map(str, numbers))


def with_game(program, **options):
    """The program's own routines are found before the game's."""
    result = run_basic('LIBRARY "DrawPoker"\n' + program, PROGRAMS, **options)
    assert (result.status, result.errors) == (0, "")
    return result


def strength(hand):
    """The rank and then the values that break ties. The higher tuple wins."""
    counts = Counter(card // 4 for card in hand)
    values = sorted(counts, key=lambda value: (counts[value], value), reverse=True)
    if values == [12, 3, 2, 1, 0]:
        values = [3, 2, 1, 0, -1]
    if len(values) < 5:
        return {(2, 4): 1, (2, 3): 2, (3, 3): 3, (3, 2): 6, (4, 2): 7}[counts[values[0]], len(values)], *values
    is_run, is_flush = values[0] - values[4] == 4, len({card % 4 for card in hand}) == 1
    return (8 + (values[0] == 12) if is_run and is_flush else 5 if is_flush else 4 if is_run else 0), *values

"""RND gives the shift register's sequence, however its draws are worked out."""

from itertools import islice

import pytest

from interpreter.runtime.random_numbers import RandomNumbers
from riscos import signed


def words(seed):
    """A bit at a time, with taps at bits 33 and 20."""
    register = -seed & 0xFFFFFFFF
    while True:
        for _ in range(32):
            register = (register << 1 | (register >> 32 ^ register >> 19) & 1) & 0x1FFFFFFFF
        yield signed(register)


@pytest.mark.parametrize("seed", [1, 12345, 0x7FFFFFFF])
def test_a_long_run_keeps_to_the_sequence_and_can_be_seeded_again(seed):
    random, expected = RandomNumbers(seed), list(islice(words(seed), 3000))
    assert [random.next_word() for _ in expected] == expected
    assert random.choose(1) == random.choose(0)
    assert random.choose(-seed) == -seed
    assert [random.next_word() for _ in range(9)] == expected[:9]

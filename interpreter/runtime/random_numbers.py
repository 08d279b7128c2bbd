"""RND: Acorn's 33-bit shift register, which gives the same sequence for the same seed."""

from interpreter.runtime.values import Number
from riscos import signed

_WORD = 0xFFFFFFFF


class RandomNumbers:
    __slots__ = ("_extra_bit", "_word")

    def __init__(self, seed: int) -> None:
        """Starts as after RND(-seed)."""
        self._word, self._extra_bit = -seed & _WORD, 0

    def next_word(self) -> int:
        self.choose(1)
        return signed(self._word)

    def choose(self, argument: int) -> Number:
        """RND(n)."""
        if argument < 0:
            self._word, self._extra_bit = argument & _WORD, 0
            return argument
        word = self._word
        if argument:
            mixed = (word >> 1 | self._extra_bit << 31) ^ word << 12 & _WORD
            self._extra_bit = word & 1
            self._word = word = mixed ^ mixed >> 20
        fraction = word ^ 0x80
        fraction ^= fraction << 8
        fraction = (fraction ^ fraction << 16) & _WORD
        return fraction / 2**32 if argument <= 1 else (fraction * argument >> 32) + 1

"""Writes nests of loops that only compute, which is where the fast path leaves out the most tests."""

from tests.fastpath.random_programs import Writer

COUNTERS = [("I%", "i"), ("J%", "j"), ("K%", "k")]
INTEGERS = ["a%", "b%", "c%"]
REALS = ["x", "y"]
BIG = ["31", "32", "255", "256", "32767", "46336", "46337", "&3FFFFFFF", "&7FFFFFFF", "&80000000", "-40000", "1E300"]
OPERATORS = [*"+++---***/", "DIV", "MOD", "AND", "AND", "OR", "EOR", "<<", "<<", ">>", ">>>", "<", "="]
SET_UP = "DIM v%(7),w(7),m%(7,7),r(7,7),q%(7,2,7),p% 99:a%=1:b%=2:c%=3:x=1:y=.5:i=0:j=0:k=0:n%=0:s%=0:z=0"
ROUTINES = [
    "DEF FNsum(v%(),n%):LOCAL I%,a%:FOR I%=0 TO n%:a%+=v%(I%)*I%:NEXT:=a%",
    "DEF PROCturn(RETURN a%,RETURN x):a%=a%*3+1:x=x/2+1:ENDPROC",
]


class LoopWriter(Writer):
    """No body changes a loop's variable, or `n%`, `s%` and `z`, which the loops count by. So every program ends."""

    def __init__(self, dice):
        super().__init__(dice)
        self.counters = ["n%"]

    def variable(self):
        return self.pick(*self.counters * 3, *INTEGERS, *REALS, "s%", "z")

    def subscript(self):
        if self.dice.random() < self.edginess / 2:
            return self.number(1)
        counter = self.pick(*self.counters)
        return self.pick(*[counter] * 5, "1", f"{counter}+1", f"{counter}/2", f"({self.number(1)}) AND 7")

    def place(self):
        return self.pick(
            *INTEGERS,
            *REALS,
            lambda: f"{self.pick('v%', 'w')}({self.subscript()})",
            lambda: f"{self.pick('m%', 'r')}({self.subscript()},{self.subscript()})",
            lambda: f"q%({self.subscript()},1,{self.subscript()})",
            lambda: f"p%{self.pick('?', '!')}({self.pick(*self.counters)}+20)",
        )

    def number(self, depth=2):
        if depth <= 0:
            is_big = self.dice.random() < self.edginess
            return self.pick(*BIG) if is_big else self.pick(*[self.variable] * 6, "1", "2", "7", "-3", "0.25")
        return self.pick(
            *[lambda: f"({self.number(depth - 1)} {self.pick(*OPERATORS)} {self.number(depth - 1)})"] * 6,
            *[self.variable, self.place] * 2,
            lambda: f"{self.pick('ABS', 'INT', '-', 'NOT', 'SGN', 'SIN', 'EXP', 'SQR')}({self.number(depth - 1)})",
        )

    def comparison(self):
        test = f"{self.variable()}{self.pick('<', '<=', '>', '>=', '=', '<>')}{self.number(self.pick(0, 1))}"
        return self.pick(test, test, lambda: f"{test} {self.pick('AND', 'OR')} {self.comparison()}")

    def simple(self):
        return self.pick(
            *[self.assignment] * 12,
            lambda: f"SWAP {self.place()},{self.place()}",
            lambda: self.pick(f"PROCturn({self.place()},{self.place()})", f"c%=FNsum(v%(),{self.subscript()})"),
        )

    def statement(self, depth, ending):
        kind = self.dice.randrange(8 if depth else 4)
        if kind < 3:
            self.lines.append(self.simple())
        elif kind == 3:
            self.lines.append(f"IF {self.comparison()} THEN {self.simple()} ELSE {self.simple()}")
        else:
            self.loop(depth)

    def loop(self, depth):
        outer, counter = self.pick(*self.counters), self.pick(*COUNTERS[depth - 1])
        self.counters.append(counter)
        first, limit, step = self.pick(
            *[(self.pick("0", "1", outer), self.pick("6", "n%", outer), self.pick("1", "1", "2", "ABS s%"))] * 4,
            (self.pick("6", "n%"), self.pick("0", outer), self.pick("-1", "-2", "-ABS s%")),
            ("3", "3+s%", "s%"),
            ("1", "3", self.pick("z", "1.25")),
        )
        self.pick(
            *[lambda: self.nested(depth, "", f"FOR {counter}={first} TO {limit} STEP {step}", "NEXT")] * 4,
            lambda: self.nested(depth, "", f"{counter}=0:WHILE {counter}<n%", f"{counter}+=1:ENDWHILE"),
            lambda: self.nested(depth, "", f"{counter}=6:REPEAT", f"{counter}-=2:UNTIL {counter}<=0"),
        )
        self.counters.pop()

    def program(self):
        self.lines += [SET_UP, 'ON ERROR PRINT ERR;" ";ERL;" ";a%;" ";x:a%=1:b%=2:c%=3:x=1:y=.5']
        # A computed GOTO keeps the rounds out of the translation, which is then entered with new values each time.
        self.lines.append("R%+=1:IF R%>8 THEN END")
        self.lines.append(f"n%=R%*{self.pick(0, 3, 5)} MOD 7:s%=R% MOD 4*2-{self.pick(-1, 3, 2)}:z=1+R% DIV 3/2")
        self.loop(3)
        self.lines += [self.pick("GOTO 3", "GOTO (2+1)"), *ROUTINES]
        return "\n".join(f"{number} {line}" for number, line in enumerate(self.lines, 1))

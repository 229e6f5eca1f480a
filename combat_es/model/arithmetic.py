"""Arithmetic as data, so that an explanation cannot drift from its result."""

from combat_es.model.data import Data


class Term(Data, frozen=True):
    """One named number in a sum.

    `owner` is the fighter it comes from, `note` shows any working or rounding, and `die` is the
    key of the roll whose faces it counts. `source` is the field that holds the trait, condition or
    house rule behind it: the owner's field, or for a house rule the fight's. `other` is a second
    fighter whose fields decided that it applies.
    """

    label: str
    value: int
    rule: str
    owner: str | None = None
    note: str = ""
    die: str | None = None
    source: str = ""
    other: str | None = None


class Sum(Data, frozen=True):
    """Terms that add up. A cap or a floor is one more term."""

    label: str
    terms: tuple[Term, ...]

    @classmethod
    def of(cls, label: str, first: Term, *others: Term | None) -> "Sum":
        """A sum without the modifiers that do not apply or come to nothing."""
        kept = [term for term in others if term and (term.value or term.die)]
        return cls(label, (first, *kept))

    def plus(self, *terms: Term | None) -> "Sum":
        kept = [term for term in terms if term and (term.value or term.die)]
        return Sum(self.label, (*self.terms, *kept))

    def at_least(self, floor: int, rule: str) -> "Sum":
        if (short := floor - self.total) <= 0:
            return self
        return self.plus(Term("raised by", short, rule, note=f"it is never below {floor}"))

    def at_most(self, cap: int, rule: str) -> "Sum":
        if (over := cap - self.total) >= 0:
            return self
        return self.plus(Term("cut by", over, rule, note=f"it is never above {cap}"))

    @property
    def total(self) -> int:
        # The odds ask for this millions of times, and a loop is twice as quick as `sum`.
        total = 0
        for term in self.terms:
            total += term.value
        return total


class Check(Data, frozen=True):
    """Rolls set against a number: at or under it, or with `over` at or over it.

    `chance` is how likely each roll was to pass. There are no rolls when no face could matter.
    Where a roll passed or failed whatever was needed, `automatic` is the rule that says so.
    """

    who: str | None
    key: str
    needed: Sum
    rolls: tuple[int, ...]
    passed: tuple[bool, ...]
    chance: float
    over: bool = False
    automatic: str = ""

    def is_automatic(self, roll: int, passed: bool) -> bool:
        """Whether the result goes against the numbers."""
        return passed != (roll >= self.needed.total if self.over else roll <= self.needed.total)

    @property
    def margin(self) -> int:
        """How far the first roll was from the number needed, either way."""
        return abs(self.rolls[0] - self.needed.total) if self.rolls else 0

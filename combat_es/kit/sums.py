"""Named sums, and the modifiers that traits and conditions bring to them."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from msgspec import Struct

from combat_es.kit.rule import Key, Rule
from combat_es.model.modifiers import EVERY_TEST
from combat_es.model.rulebook import SumEntry


class NamedSum:
    """A sum that anything may modify by its name: a trait, a condition, a house rule or one line.

    A rule builds it with `Table.gather`. `label` is what `why` calls it, by default the name with
    spaces. `keys` are the rolls that it belongs to, for `KEY.mod=`. One that `is_test` is a number
    to roll against, and so also gets the modifiers to `tests` and a fighter's `NAME.mod=`.
    A positive modifier always helps: where the dice must `roll_over` the sum, it is taken off.
    """

    def __init__(
        self,
        name: str,
        summary: str,
        *,
        label: str = "",
        keys: Sequence[Key | str] = (),
        is_test: bool = False,
        roll_over: bool = False,
    ) -> None:
        self.name, self.is_test, self.roll_over = name, is_test, roll_over
        self.label = label or name.replace("-", " ")
        self.keys = tuple(key if isinstance(key, str) else key.name for key in keys)
        self.entry = SumEntry(summary, is_test, self.keys)

    def is_reached_by(self, name: str) -> bool:
        """Whether a modifier to the sum called `name` applies to this one."""
        return name == self.name or (self.is_test and name == EVERY_TEST)


TEST = Key("test", "the test", sides=100)
TESTS = NamedSum(EVERY_TEST, "Every test", label="to succeed", keys=[TEST], is_test=True)


class Situation(Struct, frozen=True):
    """What a modifier's functions may look at. They read, and change nothing.

    `bearer` has the trait. `other` is the other fighter in the exchange, if there is one. `tags`
    are the words that the rule gave to `gather`, such as "melee".
    """

    bearer: Any
    other: Any
    options: Any
    action: str
    tags: Collection[str]


class Modifier:
    """What a trait or condition adds to one or more named sums.

    It changes the bearer's own sums or, with `against`, those of whoever faces him. `value` may be
    a function of the `Situation`. It applies only if the rule gave the tag `only`, and `when`
    holds. Its term has the trait's name and rule, unless `label` or `rule` is given.
    """

    def __init__(
        self,
        sums: NamedSum | Sequence[NamedSum],
        value: int | Callable[[Situation], int],
        label: str = "",
        *,
        against: bool = False,
        only: str = "",
        when: Callable[[Situation], object] | None = None,
        rule: Rule | None = None,
    ) -> None:
        self.sums = (sums,) if isinstance(sums, NamedSum) else tuple(sums)
        self.value, self.label, self.rule = value, label, rule
        self.against, self.only, self.when = against, only, when

    def __str__(self) -> str:
        """Such as `opponent's to-hit +20 (melee)`, for the reference."""
        names = " and ".join(each.name for each in self.sums)
        amount = f"{self.value:+}" if isinstance(self.value, int) else "varies"
        limits = ", ".join(filter(None, (self.only, self.when and "in some cases")))
        whose = "opponent's " if self.against else ""
        return f"{whose}{names} {amount}" + (f" ({limits})" if limits else "")

"""Rules and keys: the names that results and questions are filed under."""

from typing import Literal

from combat_es.errors import Refused, listed
from combat_es.kit.fields import FieldOwner
from combat_es.model.arithmetic import Term
from combat_es.model.data import Data
from combat_es.model.rulebook import KeyEntry, Origin


class Rule(Data, frozen=True):
    """A named rule, which terms and outcomes cite in `why`.

    For the odds, `hits` lists the outcomes in which a blow lands on `whom`, past any defence, and
    `hurts` those in which it does harm. Where it is `who` that is struck, give `strikes="who"`.
    """

    id: str
    summary: str
    origin: Origin = "source"
    hits: tuple[str, ...] = ()
    hurts: tuple[str, ...] = ()
    strikes: Literal["who", "whom"] = "whom"

    def term(self, label: str, value: int, owner: FieldOwner | None = None, note: str = "") -> Term:
        """A number that this rule brings to a sum.

        Name the `owner` of any number that comes from a profile: secrets depend on it.
        """
        return Term(label, value, self.id, owner.id if owner else None, note)

    def when(
        self, applies: object, label: str, value: int, owner: FieldOwner | None = None
    ) -> Term | None:
        """A term if `applies` is true, and otherwise None, which a sum leaves out."""
        return self.term(label, value, owner) if applies else None

    def die(self, key: "Key", label: object, value: int, owner: FieldOwner | None = None) -> Term:
        """The term for a roll's result, which `why` links to its dice."""
        return Term(str(label), value, self.id, owner.id if owner else None, die=key.name)

    def refuses(self, message: str, hint: str = "") -> Refused:
        return Refused(message, hint, rule=self.id)


class Key(Data, frozen=True):
    """The name of a question.

    Give `sides` for a die that never varies, or `choices` for a choice of fixed words, so that even
    a spare answer is checked. A key that `names_fighter` takes a fighter, or one of its `choices`.
    The odds compare every legal choice, unless `compared` lists the few that are worth it.
    A choice that `offers_reroll` is shown with the test that has just failed. One that
    `is_number` is asked with `Table.number`. One that `names_weapon` also takes any other name,
    with hyphens for spaces.
    """

    name: str
    summary: str
    sides: int = 0
    choices: tuple[str, ...] = ()
    names_fighter: bool = False
    compared: tuple[str, ...] = ()
    offers_reroll: bool = False
    is_number: bool = False
    names_weapon: bool = False

    @property
    def entry(self) -> KeyEntry:
        words = ("a fighter", *self.choices) if self.names_fighter else self.choices
        dice = f"d{self.sides}" if self.sides else "a number" if self.is_number else "faces"
        return KeyEntry(self.summary, listed(words) or dice)

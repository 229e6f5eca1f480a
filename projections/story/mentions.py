"""One thing to be told, with the templates that could tell it."""

import operator
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from combat_es.model.data import Value, spelled
from combat_es.model.rulebook import Phrase

Facts = Mapping[str, Value]
People = Mapping[str, tuple[str, ...]]
"""The ids of the fighters whom each slot stands for."""

MISSES = ("miss", "missed")
"""The outcomes, of any rule, that a story may sum up as a miss."""

SLOT = re.compile(r"\{([\w-]+)(?::([^{}]+))?\}('s)?")
_CONDITION = re.compile(r"(!?)([\w:.-]+)(?:(>=|<=|=)(.+))?")
_COMPARISONS = {">=": operator.ge, "<=": operator.le}
_FOR_AN_AMOUNT = re.compile(r" for \{([\w-]+):[^{}]+\}(?: of \w+)?$")
_LAST_AMOUNT = re.compile(r"\{[\w-]+:(?!round)[^{}]+\}(?=$| to \{by\}$)")
_THEY = re.compile(r"\bthe[ym]\b")


class Mention(Struct, frozen=True):
    """An action or an outcome to be told. One that `matters` left a mark, and is never left out."""

    key: str
    phrase: Phrase
    templates: tuple[str, ...]
    facts: Facts
    people: People
    matters: bool = False

    @property
    def befell(self) -> str:
        """The id of the fighter whom it happened to, if any."""
        return (self.people.get("whom") or self.people.get("who") or ("",))[0]

    @property
    def is_miss(self) -> bool:
        return self.key.rpartition(".")[2] in MISSES

    @property
    def is_setback(self) -> bool:
        return self.phrase.contrary or self.is_miss

    def naming(self, fighters: Iterable[str], slots: Iterable[str] = ()) -> "Mention | None":
        """The mention with just the templates that name all these, and so can open a sentence."""
        wanted = set(fighters)
        templates = tuple(
            each
            for each in self.templates
            if wanted <= {who for slot in slots_of(each) for who in self.people.get(slot, ())}
            and slots_of(each).issuperset(slots)
            and not each.startswith(("but ", "it ", "that "))
        )
        return replace(self, templates=templates) if templates else None

    def after_naming(self, actor: str) -> "Mention":
        """The mention with, if it has any, just the templates that repeat no actor or text."""
        slots = [f"{{{slot}}}" for slot in ("who", "by") if self.people.get(slot) == (actor,)]
        slots.append("{text}")
        templates = tuple(
            each
            for each in self.templates
            if not any(slot in each.removeprefix(f"{slot} ") for slot in slots)
        )
        return replace(self, templates=templates or self.templates)


def mention(
    key: str, phrase: Phrase, facts: Facts, people: People, *, matters: bool = False
) -> Mention | None:
    """A phrase's mention of some facts. None if it has no clause whose slots they can fill."""
    fitting = _fitting(_candidates(phrase, facts), facts.keys() | people.keys())
    # Where a clause's "they" means blows, a reader takes it for fighters.
    fitting = [each for each in fitting if not _THEY.search(each)] or fitting
    return Mention(key, phrase, tuple(fitting), facts, people, matters) if fitting else None


def together(mentions: Iterable[Mention]) -> list[Mention]:
    """The mentions, with those that differ only in their subject made into one.

    Nobody's mentions change order, so a fighter is never said to fall before he is hurt.
    """
    groups: list[list[Mention]] = []
    places: dict[object, int] = {}
    latest: dict[str, int] = {}
    for each in mentions:
        slot, templates = _shareable(each)
        others = sorted({name for template in templates for name in slots_of(template)} - {slot})
        likeness = templates, *(each.people.get(name) or each.facts.get(name) for name in others)
        place, subjects = places.get(likeness, -1), each.people.get(slot, ())
        if not templates or place < max((latest.get(who, 0) for who in subjects), default=0):
            place = places[likeness] = len(groups)
            groups.append([])
        groups[place].append(each)
        for who in subjects or (*each.people.get("who", ()), *each.people.get("whom", ())):
            latest[who] = place
    return list(map(_as_one, groups))


def _shareable(mention: Mention) -> tuple[str, tuple[str, ...]]:
    """The slot of a mention's subject, and the templates that would suit several subjects."""
    for slot in ("who", "whom"):
        if templates := tuple(
            each
            for each in mention.templates
            if each.removeprefix("but ").startswith(f"{{{slot}}} ") and "{their}" not in each
        ):
            return slot, templates
    return "", ()


def _as_one(alike: Sequence[Mention]) -> Mention:
    slot, templates = _shareable(alike[0])
    subjects = tuple(dict.fromkeys(who for each in alike for who in each.people.get(slot, ())))
    if len(alike) == 1 or len(subjects) == 1:
        return alike[0]
    templates = tuple(_LAST_AMOUNT.sub(r"\g<0> each", template) for template in templates)
    return replace(alike[0], templates=templates, people={**alike[0].people, slot: subjects})


def _candidates(phrase: Phrase, facts: Facts) -> list[tuple[str, ...]]:
    """The sets of clauses that apply, the most particular first."""
    special = [clauses for condition, clauses in phrase.when.items() if holds(condition, facts)]
    margins = (("narrow", phrase.narrow), ("wide", phrase.wide))
    special += [clauses for margin, clauses in margins if clauses and facts.get(margin)]
    return [*special, phrase.story] if phrase.story else special


def _fitting(candidates: Sequence[tuple[str, ...]], known: set[str]) -> list[str]:
    """The templates whose slots can be filled. Failing that, a secret number may read as "some"."""
    for needed in (slots_of, _bare_slots_of):
        for templates in candidates:
            shortened = (_without_secret_amount(each, known) for each in templates)
            fitting = [each for each in shortened if needed(each) <= known]
            if fitting or not templates:
                return fitting
    return []


def _without_secret_amount(template: str, known: set[str]) -> str:
    """`hit {whom}` in place of `hit {whom} for {lost:wound}`, if the number is not known."""
    amount = _FOR_AN_AMOUNT.search(template)
    return template[: amount.start()] if amount and amount[1] not in known else template


@lru_cache(maxsize=4096)
def slots_of(template: str) -> frozenset[str]:
    return frozenset(slot[1] for slot in SLOT.finditer(template))


def _bare_slots_of(template: str) -> frozenset[str]:
    return frozenset(slot[1] for slot in SLOT.finditer(template) if not slot[2])


def holds(condition: str, facts: Facts) -> bool:
    """Whether every term does: `name`, `name=this|that`, `name>=3`, `name<=3`, or `!` and one."""
    return all(_term_holds(term, facts) for term in condition.split())


def _term_holds(term: str, facts: Facts) -> bool:
    if not (match := _CONDITION.fullmatch(term)):
        return False
    negated, name, sign, wanted = match.groups()
    value = facts.get(name)
    if value is None or not sign:
        found = bool(value)
    elif sign == "=":
        found = spelled(value).lower().replace(" ", "-") in wanted.split("|")
    else:
        is_number = isinstance(value, int) and wanted.removeprefix("-").isdecimal()
        found = is_number and _COMPARISONS[sign](int(value), int(wanted))
    return found != bool(negated)

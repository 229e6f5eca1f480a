"""What a story calls its fighters, alone and together."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from msgspec import Struct

from combat_es.model.data import Value
from combat_es.model.state import State
from combat_es.spelling import folded
from projections.story.nouns import in_words, is_common_noun, is_plural_noun, plural

MOST_NAMED = 6


class Kinds(Struct, frozen=True):
    """The ids of `squads`, which are several figures, and of `creatures` given no pronouns."""

    squads: set[str] = set()
    creatures: set[str] = set()


class StoryNames(State):
    """A view of a state in which `Minotaur` is `the Minotaur`, and by default an "it"."""

    def __init__(self, state: State, kinds: Kinds | None = None) -> None:
        super().__init__()
        self.fields, self._kinds = state.fields, kinds or Kinds()

    def name(self, who: str | None) -> str:
        name = super().name(who)
        if who is None or name.lower().startswith("the "):
            return name
        return f"the {name}" if is_common_noun(name) or self.is_plural([who]) else name

    def get(self, who: str, field: str) -> Value | None:
        value = super().get(who, field)
        is_thing = field == "pronouns" and value == "they" and who in self._kinds.creatures
        return "it" if is_thing else value

    def is_plural(self, fighters: Sequence[str]) -> bool:
        if len(fighters) != 1:
            return True
        name = super().name(fighters[0])
        is_squad = fighters[0] in self._kinds.squads and name.endswith("s") and "'" not in name
        return is_squad or is_plural_noun(name)

    def family(self, who: str) -> str:
        """`Gor` for `Gor 2`, and nothing for one who has no number."""
        stem, _, number = super().name(who).rpartition(" ")
        return stem if number.isdecimal() else ""

    def group(
        self, fighters: Iterable[str], most: int | None = MOST_NAMED, *, are_new: bool = False
    ) -> str:
        """`Ann, two Gors and both Ogres`. Those who `are_new` to the reader are only counted."""
        families: dict[str, list[str]] = {}
        several = list(dict.fromkeys(fighters))
        for who in several:
            # "Two Knights faced two Knights" would tell nobody apart.
            is_counted = len(several) > 1 and len(self._sides.get(self.family(who), ())) == 1
            families.setdefault(self.family(who) if is_counted else who, []).append(who)
        groups = list(families.values())
        shown = groups if most is None or len(groups) <= most else groups[: most - 1]
        words = [self._counted(members, are_new) for members in shown]
        if others := sum(map(len, groups[len(shown) :])):
            words.append(f"{in_words(others)} others")
        return all_of(words)

    def _counted(self, members: Sequence[str], are_new: bool) -> str:
        if len(members) == 1:
            return self.name(members[0])
        family, count = self.family(members[0]), in_words(len(members))
        if not are_new and len(members) == self._sides[family].total():
            count = "both" if len(members) == 2 else f"all {count}"
        return f"{count} {plural(family)}"

    @cached_property
    def _sides(self) -> dict[str, Counter[str]]:
        """For each numbered family, how many of it are on each side."""
        sides: dict[str, Counter[str]] = {}
        for who, fields in self.fields.items():
            if family := self.family(who):
                side = "" if fields.get("side") == fields["name"] else fields.get("side", "")
                sides.setdefault(family, Counter())[folded(str(side))] += 1
        return sides


def all_of(words: Sequence[str]) -> str:
    """`a, b and c`, however many there are."""
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def sides_of(state: State, fighters: Iterable[str]) -> set[str]:
    """The sides that some fighters are on. One with no side is a side by himself."""
    return {folded(str(state.get(who, "side") or who)) for who in fighters}

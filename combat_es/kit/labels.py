"""Lists of talents, skills and qualities, which take a book's names in any spelling."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from combat_es.errors import listed
from combat_es.kit.fields import FieldOwner
from combat_es.kit.kinds import NOTHING, SomeOf
from combat_es.kit.newcomers import Newcomers
from combat_es.kit.rule import Rule
from combat_es.kit.traits import Trait
from combat_es.model.data import Value
from combat_es.spelling import folded

LABEL = Rule(
    "label", "A talent, skill or quality with no rule is kept, and changes nothing.", "program"
)


def skeleton(name: str) -> str:
    """A name without what differs between spellings: case, spacing, hyphens and `-our`."""
    return re.sub(r"[\W_]+", "", folded(name)).replace("our", "or").replace("ll", "l")


def items(text: str) -> list[str]:
    """The items of a typed list. A comma inside brackets separates nothing."""
    found = (each.strip(" .") for each in re.findall(r"(?:\([^()]*\)|[^,;\n])+", text))
    return [each for each in found if folded(each) not in NOTHING]


class Labels(SomeOf):
    """A list that takes any name. Those in `words` have rules, and the rest are mere labels.

    `Strike Mighty Blow` is stored as `strike-mighty-blow`. The words in `rated` take a number:
    `Blast (3)` is stored as `blast(3)`, and loads as both that and `blast`. `aliases` maps other
    names to words.
    """

    def __init__(
        self, *words: str, rated: Collection[str] = (), aliases: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(*dict.fromkeys((*words, *rated)))
        self.accepts += "; any other name is kept as a label"
        self.rated, self._aliases = rated, aliases or {}

    def parse(self, text: str) -> str:
        spellings = {word: word for word in self.suggestions} | dict(self._aliases)
        known = {skeleton(name): word for name, word in spellings.items()}
        return ",".join(dict.fromkeys(w for item in items(text) for w in self._read(item, known)))

    def _read(self, item: str, known: Mapping[str, str]) -> Iterator[str]:
        if word := known.get(skeleton(item)):
            yield word
            return
        parts = re.fullmatch(r"([^(]+?) ?(?:\((.*)\)|(?<![\d+])(\+?\d+)%?)", folded(item))
        name, detail = (parts[1], _hyphenated(parts[2] or parts[3] or "")) if parts else (item, "")
        word = known.get(skeleton(name))
        if word and word not in self.rated:
            yield word
        if name := word or _hyphenated(name):
            yield f"{name}({detail})" if detail else name

    def load(self, stored: Value) -> frozenset[str]:
        return _loaded(str(stored))

    def store(self, value: frozenset[str]) -> str:
        bare = {name for name in self.rated if any(each.startswith(f"{name}(") for each in value)}
        return ",".join(sorted(value - bare))

    def without_rule(self, stored: Value) -> list[str]:
        """The items of a stored list that are mere labels."""

        def has_rule(item: str) -> bool:
            name, _, detail = item.partition("(")
            return item in self.suggestions or (name in self.rated and detail[:-1].isdecimal())

        return [item for item in str(stored).split(",") if item and not has_rule(item)]


def _hyphenated(text: str) -> str:
    return re.sub(r"[^\w+']+|_", "-", folded(text)).strip("-")


@lru_cache(maxsize=1024)
def _loaded(stored: str) -> frozenset[str]:
    held = stored.split(",")
    return frozenset((*held, *(each.partition("(")[0] for each in held))) - {""}


class RatedTrait(Trait):
    """A trait that is written with a number, as in `Blast (3)`. List its name in `rated`."""

    def is_on(self, fighter: FieldOwner) -> bool:
        is_held = self.name in _loaded(str(self.field_of(fighter).stored(fighter)))
        return is_held and not (self.unless and self.unless(fighter))

    def rating(self, fighter: FieldOwner, default: int = 0) -> int:
        """The fighter's number for it, or `default` if it has none or he lacks the trait."""
        stored = str(self.field_of(fighter).stored(fighter))
        found = re.search(rf"(?:^|,){re.escape(self.name)}\((\d{{1,9}})\)", stored)
        return int(found[1]) if found and self.is_on(fighter) else default


def after_add(arrive: Callable[[Any, Any], None]) -> Callable[[Any, Any], None]:
    """A system's `arrive` hook, preceded by a warning of each new label."""

    def hook(table: Any, newcomers: Newcomers[Any]) -> None:
        said: set[tuple[str, ...]] = set()
        for fighter, fields in newcomers.given.items():
            # One kept from an earlier fight is given `out`, and was warned of then.
            if "out" not in fields:
                _warn(table, fighter, fields, said)
        arrive(table, newcomers)

    return hook


def after_set(adjust: Callable[[Any, Any, Any], None]) -> Callable[[Any, Any, Any], None]:
    """A system's `adjust` hook, preceded by a warning of each label that was set."""

    def hook(table: Any, fighter: FieldOwner, fields: Sequence[str]) -> None:
        _warn(table, fighter, fields, set())
        adjust(table, fighter, fields)

    return hook


def _warn(
    table: Any, fighter: FieldOwner, fields: Sequence[str], said: set[tuple[str, ...]]
) -> None:
    for name in fields:
        field = table.system.fields.get(name.rpartition(".")[2])
        if not (field and isinstance(field.kind, Labels)):
            continue
        labels = field.kind.without_rule(table.draft.get(fighter.id, name) or "")
        if labels and (name, *labels) not in said:
            said.add((name, *labels))
            kept = "it is kept as a label" if len(labels) == 1 else "they are kept as labels"
            message = f"{fighter}'s {name}: there is no rule for {listed(labels)}, so {kept}."
            table.warn(LABEL, message + _guess(labels, field.kind.suggestions), fighter)


def _guess(labels: Sequence[str], words: Sequence[str]) -> str:
    from difflib import get_close_matches

    near = (
        get_close_matches(label, words, n=1, cutoff=0.85) for label in labels if "(" not in label
    )
    return next((f" Did you mean {found[0]}?" for found in near if found), "")

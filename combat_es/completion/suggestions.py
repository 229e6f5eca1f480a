"""What could come next in a line or a reply that is being typed."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import combat_es.completion.vocabulary as vocabulary
from combat_es.completion.legality import Legality
from combat_es.completion.vocabulary import REMARKS, Setting, Suggestion
from combat_es.kit.action import Action
from combat_es.kit.draft import Draft
from combat_es.kit.fighter import ArmedFighter
from combat_es.kit.rule import Key
from combat_es.kit.system import System
from combat_es.language.answers import keys_of
from combat_es.language.unfinished import unfinished
from combat_es.model.chronicle import Chronicle
from combat_es.model.conditions import conditions
from combat_es.spelling import candidates, folded

KEYWORDS = {
    "add": "Add a fighter",
    "set": "Change a fighter's fields",
    "note": "Write a note",
    "roll": "A roll that no rule asked for",
    "ruling": "A precedent, a house rule, or an option from here on",
    "remove": "Take a fighter off the table",
    "expect": "Check a value",
    "fight": "Start another fight",
}


class Suggester:
    """Completions for one state of a fight. `fights` lists the names that `from=` may take."""

    def __init__(
        self, system: System, fight: Chronicle, next_number: int, fights: Callable[[], list[str]]
    ) -> None:
        self._system, self._fights = system, fights
        self._state, self._last = fight.state, fight.steps[-1]
        self._names = self._state.names
        self._legality = Legality(system, self._state, next_number)

    def after(self, text: str) -> list[Suggestion]:
        """For the last word of the text: in a reply while an exchange waits, else in a line."""
        typed = unfinished(text)
        replies = self.in_reply(typed.words, typed.partial)
        return replies + self.in_line(typed.words, typed.partial)

    def in_line(self, words: Sequence[str], partial: str) -> list[Suggestion]:
        if not words:
            return self._first_word(partial)
        keyword = folded(words[0])
        rest = [word for word in words[1:] if "=" not in word]
        if keyword == "fight":
            return vocabulary.opening(words[2:], partial, self._fights()) if rest else []
        if (action := self._system.actions.get(keyword)) and action.targets == "group":
            found = self._group_line(action, rest, partial)
        elif keyword not in KEYWORDS:
            found = self._action_line([word for word in words if "=" not in word], partial)
        elif keyword in ("set", "expect", "remove", "roll") and not self._named(rest[:8]):
            takes_group = keyword in ("set", "remove")
            subjects = self._who(rest, partial) if takes_group else self.fighters(rest, partial)
            found = subjects or self._pairs(keyword, partial if rest else None)
        else:
            found = self._pairs(keyword, partial if rest or keyword == "ruling" else None)
        return found

    def in_reply(self, words: Sequence[str], partial: str) -> list[Suggestion]:
        question = self._last.question
        if not question or question.kind == "field" or (words and folded(words[0]) in KEYWORDS):
            return []
        choices = [] if words else [self._names.get(each, each) for each in question.choices]
        found = vocabulary.names(partial, dict.fromkeys(choices, ""))
        if partial and not found:
            keys = keys_of(self._system, self._last.line).values()
            found = vocabulary.pairs(partial, self._keys(keys, with_owners=True))
        return found

    def fighters(
        self, words: Sequence[str], partial: str, among: Iterable[str] | None = None
    ) -> list[Suggestion]:
        """Fighters' names; or after `words` that begin one, as `Goblin` does, the rest of it."""
        sides = {
            self._names[who]: str(self._state.get(who, "side"))
            for who in (self._names if among is None else among)
        }
        if not words:
            return vocabulary.names(partial, sides, self._system.actions)
        begun = folded(" ".join(words))
        rests = {
            " ".join(parts[len(words) :]): side
            for name, side in sides.items()
            if folded(" ".join((parts := name.split())[: len(words)])).startswith(begun)
        }
        return list(vocabulary.words(partial, {rest: side for rest, side in rests.items() if rest}))

    def fields(self) -> dict[str, Setting]:
        """The system's fields, and any others that a fighter has been given."""
        known = vocabulary.fields(self._system, list(self._names.values()))
        own = (name for who in self._names for name in self._state.fields[who])
        book = self._system.book
        return known | {name: Setting("") for name in own if book.field(name) is None}

    def _who(self, words: Sequence[str], partial: str) -> list[Suggestion]:
        """A WHO: fighters and sides, and after `all`, the numbered families."""
        stems = (name.rpartition(" ") for name in self._names.values())
        families = {stem: "" for stem, _, number in stems if stem and number.isdigit()}
        if list(map(folded, words)) == ["all"]:
            return vocabulary.names(partial, families)
        sides = Counter(str(self._state.get(who, "side")) for who in self._names)
        groups = {side: f"A side of {size}" for side, size in sides.items() if size > 1}
        groups |= {"all": "Everyone of a numbered family"} if families else {}
        return self.fighters(words, partial) + ([] if words else vocabulary.names(partial, groups))

    def _group_line(self, action: Action, words: Sequence[str], partial: str) -> list[Suggestion]:
        """For `hurt`, `condition` and the like: whom, then the bare word, then the keys."""
        if "=" not in partial and not self._named(words) and (found := self._who(words, partial)):
            return found
        if not words:
            return []
        bare = action.arguments.get(action.entry.bare)
        values = list(bare.kind.suggestions) if bare else []
        settings = self._settings(None, action, with_owners=False) | REMARKS
        settings.pop(action.entry.bare, None)
        if action.name == "condition":
            borne = (each.name for who in self._names for each in conditions(self._state, who))
            values = [*self._system.conditions, *borne]
            settings |= self._sums()
        is_given = any(folded(word) in values for word in words)
        offered = ["off"] * (action.name == "condition") if is_given else values
        words_next = [] if "=" in partial else vocabulary.names(partial, dict.fromkeys(offered, ""))
        return words_next + vocabulary.pairs(partial, settings)

    def _sums(self) -> dict[str, Setting]:
        sums = self._system.book.sums.items()
        return {f"{name}{sign}": Setting(total.summary) for name, total in sums for sign in "+-"}

    def _first_word(self, partial: str) -> list[Suggestion]:
        found: list[Suggestion] = []
        if not self._last.question:
            due = self._state.turn
            standing = (who for who in self._names if not self._state.get(who, "out"))
            found += self._actions(due, partial) if due else []
            found += self._actions(None, partial)
            referees = (each for each in self._system.actions.values() if each.targets == "group")
            found += vocabulary.words(partial, {each.name: each.entry.summary for each in referees})
            found += self.fighters([], partial, sorted(standing, key=lambda who: who != due))
            found += vocabulary.names(partial, self._groups())
        return [*found, *vocabulary.words(partial, KEYWORDS)]

    def _actions(self, who: str | None, partial: str) -> Iterable[Suggestion]:
        legal = {
            action.name: (f"[{action.cost}] " if action.cost.isalpha() else "")
            + action.rule.summary
            for action in self._legality.actions(who)
        }
        return vocabulary.words(partial, legal)

    def _groups(self) -> dict[str, str]:
        """Squads and the like, which may declare an action as one."""
        fields = {action.by for action in self._system.actions.values()} - {"fighter", "fight"}
        return {
            str(value): field
            for field in sorted(fields)
            for who in self._names
            if (value := self._state.get(who, field)) and value not in self._names.values()
        }

    def _named(self, words: Sequence[str]) -> str | None:
        """The fighter whom the words, or the first of them, name."""
        for length in range(len(words), 0, -1):
            found = candidates(" ".join(words[:length]), self._names)
            if len(found) == 1:
                return found[0]
        return None

    def _actor(self, words: Sequence[str]) -> str | None:
        name = folded(" ".join(words))
        field = next((by for group, by in self._groups().items() if folded(group) == name), None)
        if field is None:
            return self._named(words)
        members = (who for who in self._names if folded(str(self._state.get(who, field))) == name)
        return min(members, key=lambda who: bool(self._state.get(who, "out")))

    def _action_line(self, words: Sequence[str], partial: str) -> list[Suggestion]:
        if self._last.question:
            return []
        if self._system.any_action:
            has_verb = len(words) > 1 and not candidates(" ".join(words), self._names)
            return self.fighters([] if has_verb else words, partial)
        for place, word in enumerate(words):
            if action := self._system.actions.get(folded(word)):
                who = self._actor(words[:place]) if place else self._state.turn
                return self._after_verb(who, action, words[place + 1 :], partial)
        who = self._actor(words)
        return list(self._actions(who, partial)) if who else self.fighters(words, partial)

    def _after_verb(
        self, who: str | None, action: Action, words: Sequence[str], partial: str
    ) -> list[Suggestion]:
        found: list[Suggestion] = []
        has_target = self._named(words) is not None
        if "=" not in partial and action.targets != "none":
            if not has_target:
                found = self.fighters(words, partial, self._legality.targets(who, action))
                if action.targets != "optional":
                    return found
            elif action.targets == "many":
                taken = {self._named([word]) for word in words}
                others = [each for each in self._legality.targets(who, action) if each not in taken]
                found = self.fighters([], partial, others)
        return found + vocabulary.pairs(partial, self._settings(who, action, bool(partial)))

    def _settings(self, who: str | None, action: Action, with_owners: bool) -> dict[str, Setting]:
        fighters = list(self._names.values())
        settings = self._keys(action.keys.values(), with_owners=with_owners or action.by == "fight")
        for name, argument in action.arguments.items():
            settings[name] = vocabulary.of_kind(argument.entry.summary, argument.kind, fighters)
        if action.by == "fight":
            return settings
        actor = self._system.fighter_type(Draft(self._state), who) if who else None
        if isinstance(actor, ArmedFighter) and action.keys:
            settings["with"] = Setting("The weapon for this action", actor.weapons)
        if action.keys:
            settings["mod"] = Setting("The referee's modifier")
        return settings | {"force": Setting("Why the referee lets it through")} | REMARKS

    def _keys(self, keys: Iterable[Key], *, with_owners: bool) -> dict[str, Setting]:
        """With owners, a key may follow a side or a fighter, as in `goblins.init`."""
        fighters = list(self._names.values())
        settings = {
            key.name: Setting(
                f"{key.summary} ({key.entry.accepts})",
                [*(fighters if key.names_fighter else ()), *key.choices],
                is_list=not key.names_fighter,
            )
            for key in keys
        }
        sides = (str(self._state.get(who, "side")) for who in self._names)
        owners = dict.fromkeys((*sides, *fighters)) if with_owners else {}
        return settings | {
            f"{owner}.{name}": setting for owner in owners for name, setting in settings.items()
        }

    def _pairs(self, keyword: str, partial: str | None) -> list[Suggestion]:
        """`partial` is None while the line still lacks its subject."""
        system = self._system
        settings: dict[str, Setting] = {}
        if keyword == "add":
            settings["count"] = Setting("So many alike, numbered")
            if system.ready_made:
                settings["like"] = Setting("A ready-made fighter", list(system.ready_made))
            settings |= self._keys(system.arrival_keys.values(), with_owners=False)
        if keyword in ("add", "set") and system.gear:
            settings["gear"] = Setting("Weapons and armour", list(system.gear.listed), is_list=True)
        if keyword in ("add", "set", "expect"):
            sides = dict.fromkeys(str(self._state.get(who, "side")) for who in self._names)
            settings |= self.fields() | {"side": Setting("Whose side", list(sides))}
        elif keyword == "ruling":
            settings = vocabulary.options(system) | self._sums()
        elif keyword == "roll":
            settings["faces"] = Setting("What the dice show")
        return [] if partial is None else vocabulary.pairs(partial, settings | REMARKS)

"""Writing a step as the line that would record it again. It needs no installed system."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import assert_never

from msgspec.structs import replace

from combat_es.errors import Refused
from combat_es.language.names import numbered
from combat_es.language.who import who as named_by
from combat_es.language.words import KEYWORDS, split
from combat_es.model import lines
from combat_es.model.conditions import Terms
from combat_es.model.data import Value, spelled
from combat_es.model.lines import LATER, Answer, Recruit
from combat_es.model.modifiers import HouseRule
from combat_es.model.rulebook import CONDITION, Rulebook
from combat_es.model.state import State, is_fighter
from combat_es.model.step import Step
from combat_es.spelling import exact, folded, quote


class Writer:
    """`state` is the one just before the steps that are written."""

    def __init__(self, book: Rulebook, state: State) -> None:
        self.book, self.state = book, state
        self._newcomers: dict[str, str] = {}

    def spell(self, step: Step) -> list[str]:
        """One line, except that unlike fighters who came in one step take an `add` each."""
        line = self._line_of(step)
        tail = list(_remarks(line))
        if not isinstance(line, lines.FightLine | lines.AddLine):
            return [" ".join((*self._words(line), *self._answers(_given(step)), *tail))]
        self._newcomers = {recruit.id: recruit.name for recruit in line.recruits}
        written = [self._opening(line, tail)] if isinstance(line, lines.FightLine) else []
        for rule in line.rulings if isinstance(line, lines.FightLine) else ():
            written.append(" ".join(("ruling", *self._house_rule(rule))))
        given = _given(step)
        groups = _alike(line.recruits, self.state)
        for group in groups:
            others = self._newcomers.keys() - {recruit.id for recruit in group}
            is_last = group is groups[-1]
            own = [
                a for a in given if a.who not in others and (is_last or a.who in self._newcomers)
            ]
            owned = len(group) > 1 or any(answer.key in self.book.fields for answer in own)
            remarks = [*tail, "secret=yes"] if group[0].secret and not line.secret else tail
            written.append(" ".join((*self._add(group), *self._answers(own, owned), *remarks)))
        return written

    def _line_of(self, step: Step) -> lines.Line:
        """The line, with any argument that says how its answers are written here."""
        line = step.line
        if not (isinstance(line, lines.ActionLine) and self.book.action(line.action, line.who)):
            return line
        outcomes = {resolved.phrase_key for resolved in step.resolutions}
        said = {
            name: argument.exported[1]
            for name, argument in self.book.actions[line.action].arguments.items()
            if argument.exported and argument.exported[0] in outcomes
        }
        return replace(line, arguments=line.arguments | said) if said else line

    def name(self, who: str) -> str:
        name = self._newcomers.get(who) or self.state.name(who)
        reserved = folded(name) in KEYWORDS or folded(name) in self.book.actions
        return quote(name, always=reserved or "," in name)

    def fields(self, fields: Mapping[str, Value | None]) -> Iterator[str]:
        """Fields as pairs, with a group in place of members that agree."""
        left = dict(fields)
        for group, members in self.book.groups.items():
            if all(member in left for member in members):
                values = {left[member] for member in members}
                if len(values) == 1:
                    left = {group if name in members else name: left[name] for name in left}
        return (self._field(name, "=", value) for name, value in left.items())

    def _field(self, field: str, operator: str, value: Value | None) -> str:
        entry = self.book.field(field)
        if entry and entry.per_fighter:
            family, _, other = field.partition(".")
            name = f"{family}.{self.name(other)}"
        else:
            name = ".".join(map(quote, field.rsplit(".", 1)))
        names_fighter = entry and entry.names_fighter and value
        return f"{name}{operator}{self.name(str(value)) if names_fighter else _text(value)}"

    def _opening(self, line: lines.FightLine, tail: Iterable[str]) -> str:
        options = _pairs({name: value for name, value in line.options.items() if value != ""})
        title = quote(line.name, always=True)
        return " ".join(("fight", title, f"rules={quote(line.rules)}", *options, *tail))

    def _add(self, group: Sequence[Recruit]) -> Iterator[str]:
        first = group[0]
        if len(group) == 1:
            yield from ("add", self.name(first.id))
        else:
            yield from ("add", quote(first.name.rpartition(" ")[0]), f"count={len(group)}")
        yield from self.fields(first.fields)

    def _words(self, line: lines.Line) -> Iterator[str]:
        match line:
            case lines.ActionLine():
                yield from self._action(line)
            case lines.SetLine():
                yield from ("set", self._who(line.fighters))
                if all(edit.operator == "=" for edit in line.edits):
                    yield from self.fields({edit.field: edit.value for edit in line.edits})
                else:
                    yield from (self._field(e.field, e.operator, e.value) for e in line.edits)
            case lines.RemoveLine():
                yield from ("remove", self._who(line.fighters))
            case lines.RulingLine():
                words = self._house_rule(line.rule) if line.rule else ()
                yield from ("ruling", *words, *["off"] * line.off, *_pairs(line.options))
            case lines.RollLine():
                yield from ("roll", *([self.name(line.who)] if line.who else []), line.dice)
            case lines.NoteLine():
                yield from ("note", quote(line.text, always=True))
            case lines.FightLine() | lines.AddLine():
                raise AssertionError("these may take several lines")
            case _:
                assert_never(line)

    def _action(self, line: lines.ActionLine) -> Iterator[str]:
        if line.who:
            yield self.name(line.who)
        yield quote(line.action)
        entry, arguments = self.book.action(line.action, line.who), dict(line.arguments)
        if entry and entry.bare:
            yield from self._group(line.targets, entry.bare, arguments)
        else:
            yield from map(self.name, line.targets)
        if line.text:
            yield quote(line.text, always=True)
        for name, value in arguments.items():
            argument = entry.arguments.get(name) if entry else None
            names_fighter = argument and argument.names_fighter
            yield f"{quote(name)}={self.name(str(value)) if names_fighter else _text(value)}"
        settings: dict[str, Value] = {"with": line.weapon, "mod": line.mod, "force": line.force}
        yield from _pairs({name: value for name, value in settings.items() if value})
        for each in line.one_offs:
            owner = self.name(each.who) if each.who else ""
            yield ".".join(filter(None, (owner, each.key, f"mod={each.value}")))

    def _who(self, who: Sequence[str]) -> str:
        name = self._side_or_squad(who)
        return quote(name) if name else ",".join(map(self.name, who))

    def _side_or_squad(self, fighters: Sequence[str]) -> str | None:
        """The one word that would be read as just these fighters, if there are more than two."""
        for field in ("squad", "side") if len(fighters) > 2 else ():
            name = str(self.state.get(fighters[0], field) or "")
            with suppress(Refused):
                if name.isalpha() and named_by(split(name).words, self.state) == tuple(fighters):
                    return name
        return None

    def _group(self, who: Sequence[str], bare: str, arguments: dict[str, Value]) -> Iterator[str]:
        """A WHO and the bare words after it, which are taken out of `arguments`."""
        yield self._who(who)
        value = spelled(arguments[bare])
        named = self._side_or_squad(who) or ",".join(map(self.state.name, who))
        if not exact(f"{named} {value}", self.state.nameable):
            del arguments[bare]
            yield quote(value, always=folded(value) == "off")
        if arguments.pop("off", False):
            yield "off"

    def _house_rule(self, rule: HouseRule) -> Iterator[str]:
        yield quote(rule.text, always=True)
        yield from house_rule_terms(rule)

    def _answers(self, answers: Sequence[Answer], owned: bool = False) -> Iterator[str]:
        """An answer names its owner only where the key has several."""
        owners: defaultdict[str | None, set[str | None]] = defaultdict(set)
        for answer in answers:
            owners[answer.key].add(answer.who)
        queues: defaultdict[str, list[Answer]] = defaultdict(list)
        for answer in answers:
            shared = owned or len(owners[answer.key] - {None}) > 1 or answer.scope is None
            owner = f"{self.name(answer.who)}." if answer.who and shared else ""
            queues[f"{owner}{answer.key}"].append(answer)
        for name, queue in queues.items():
            if any(answer.source != "only" for answer in queue):
                values = (self.name(a.value) if is_fighter(a.value) else a.value for a in queue)
                yield f"{name}={','.join(values)}"


def house_rule_terms(rule: HouseRule) -> Iterator[str]:
    """A house rule's modifiers and when they apply, as they are typed."""
    yield from _modifiers(rule.modifiers.items())
    for prefix, tests in (("if", rule.own), ("vs", rule.opponent)):
        for test in tests:
            if test.field.startswith(CONDITION):
                yield f"{prefix}.condition={quote(test.field.removeprefix(CONDITION))}"
            else:
                yield f"{prefix}.{quote(test.field)}={_text(test.value)}"
    if rule.actions:
        yield f"on={quote(','.join(rule.actions))}"


def condition_line(bearer: str, terms: Terms) -> str:
    """The line that gives a fighter, by name, a condition that has no end."""
    dice = {"hurts": terms.hurts, "heals": terms.heals, "ignore": ",".join(terms.ignore)}
    pairs = _pairs({"name": terms.name} | {key: value for key, value in dice.items() if value})
    return " ".join(("condition", quote(bearer, always=True), *pairs, *_modifiers(terms.modifiers)))


def _modifiers(modifiers: Iterable[tuple[str, int]]) -> Iterator[str]:
    return (f"{name}{'-' if value < 0 else '+'}={abs(value)}" for name, value in modifiers)


def _given(step: Step) -> list[Answer]:
    # A spare answer that belongs to one blow cannot say so on a line, and would slide.
    spare = [answer for answer in step.spare if answer.scope is None or _is_begun(step, answer)]
    if (question := step.question) and question.default:
        spare.append(Answer(question.key, LATER, question.who, question.scope))
    return [*step.used, *spare]


def _is_begun(step: Step, answer: Answer) -> bool:
    """Whether the answer is part of the pool that the step is waiting for."""
    question = step.question
    return question is not None and (answer.key, answer.who, answer.scope) == (
        question.key,
        question.who,
        question.scope,
    )


def _alike(recruits: Sequence[Recruit], state: State) -> list[Sequence[Recruit]]:
    """All the recruits as one group if `count=` would give them again, else one group each."""
    if len(recruits) > 1 and "side" in recruits[0].fields:
        stem = recruits[0].name.rpartition(" ")[0]
        first = recruits[0]
        again = [
            (name, first.fields, first.secret)
            for name in numbered(stem, len(recruits), state.nameable)
        ]
        if again == [(each.name, each.fields, each.secret) for each in recruits]:
            return [recruits]
    return [[recruit] for recruit in recruits]


def _remarks(line: lines.Line) -> Iterator[str]:
    if line.reason:
        yield f"reason={quote(line.reason, always=True)}"
    if line.secret:
        yield "secret=yes"
    if line.quiet:
        yield "quiet=yes"


def _text(value: Value | None) -> str:
    return quote(spelled(value))


def _pairs(values: Mapping[str, Value]) -> Iterator[str]:
    return (
        f"{name}={_text(value) if value != '' else quote('')}" for name, value in values.items()
    )

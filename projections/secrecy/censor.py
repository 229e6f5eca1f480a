"""The timeline rewritten for the players, step by step."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from combat_es.language.writer import Writer
from combat_es.model import lines
from combat_es.model.chronicle import Chronicle
from combat_es.model.events import Effect, Happening, Resolved
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import OPTIONS, State
from combat_es.model.step import Step
from projections.secrecy.exchange import Exchange, has_number
from projections.secrecy.secrets import SEED, Place, Secrets

UNSEEN = lines.NoteLine("Something happens unseen.", secret=True)
"""Stands in for a secret step that changed the board."""


def for_players(fight: Chronicle) -> Chronicle:
    if not has_secrets(fight):
        # The usual case, in which nearly every step stays the object that it is.
        state = fight.state.copy()
        state.put(OPTIONS, SEED, None)
        steps = [_unseeded(fight.book, step) for step in fight.steps]
        return replace(fight, steps=list(filter(None, steps)), state=state, audit=())
    censor = Censor(fight.book)
    shown = list(filter(None, map(censor.take, fight.steps)))
    return replace(fight, steps=shown, state=censor.seen, audit=())


def has_secrets(fight: Chronicle) -> bool:
    return any(step.line.secret or lines.hidden_profiles(step.line) for step in fight.steps)


def secrets_of(fight: Chronicle) -> Secrets:
    """What is hidden at the end of the referee's timeline."""
    secrets = Secrets(fight.book)
    for step in fight.steps:
        secrets.apply(step)
    return secrets


def _unseeded(book: Rulebook, step: Step) -> Step | None:
    line = step.line
    if not isinstance(line, lines.FightLine | lines.RulingLine) or SEED not in line.options:
        return step
    options = {name: value for name, value in line.options.items() if name != SEED}
    if not options:
        return None
    happenings = tuple(
        replace(
            event, effects=tuple(e for e in event.effects if e.field != SEED or e.who != OPTIONS)
        )
        if isinstance(event, Resolved)
        else event
        for event in step.happenings
    )
    step = replace(step, line=replace(line, options=options), happenings=happenings)
    return _respelled(book, State(), step)


def _respelled(book: Rulebook, before: State, step: Step) -> Step:
    return replace(step, text="; ".join(Writer(book, before).spell(step)))


class Censor:
    """Takes the referee's steps in order. `seen` is what the steps it gives back add up to."""

    def __init__(self, book: Rulebook) -> None:
        self.secrets = Secrets(book)
        self.seen = State()
        self._book, self._truth = book, State()
        self._secret_steps: set[int] = set()

    def take(self, step: Step) -> Step | None:
        veiled = self.secrets.veiled
        turned = self.secrets.apply(step)
        self._truth.apply(step)
        if step.line.secret and not isinstance(step.line, lines.AddLine | lines.FightLine):
            self._secret_steps.add(step.number)
            return self._stand_in(step, turned)
        exchange = Exchange(self.secrets, veiled | self.secrets.veiled, self._truth, step)
        shown = replace(
            step,
            line=self._line(step.line, veiled),
            happenings=tuple(self._happenings(step, exchange, turned)),
            spare=step.spare if exchange.is_open and not step.line.secret else (),
            question=step.question and exchange.question(step.question),
        )
        if isinstance(shown.line, lines.RulingLine) and not shown.line.options:
            return None
        has_alias = any(field == "name" for _, field in self.secrets.concealed)
        if shown.line != step.line or not exchange.is_open or has_alias:
            self.seen.revert(shown)
            shown = _respelled(self._book, self.seen, shown)
            self.seen.apply(shown)
        return shown

    def _stand_in(self, step: Step, concealed: set[Place]) -> Step | None:
        """Nothing of a secret step is left but what keeps the board true."""
        places = sorted(concealed | {(effect.who, effect.field) for effect in step.effects})
        effects = tuple(self._caught_up(places))
        if not effects:
            return None
        change = Resolved(step.number, "set", effects=effects)
        return Step(step.number, UNSEEN, "", step.rules_version, (change,), at=step.at, by=step.by)

    def _happenings(
        self, step: Step, exchange: Exchange, revealed: set[Place]
    ) -> Iterator[Happening]:
        for event in step.happenings:
            if not isinstance(event, Resolved):
                if exchange.shows_answer(event):
                    yield event
                continue
            shown = exchange.resolution(event, tuple(self._effects(event.effects)))
            if shown.outcome or shown.effects or shown.checks or shown.sums or shown.options:
                yield shown
        # A value may be stated in the open as what it already was in secret.
        if effects := tuple(self._caught_up(sorted(revealed))):
            yield Resolved(step.number, "set", effects=effects)

    def _effects(self, effects: Iterable[Effect]) -> Iterator[Effect]:
        """Those that may be shown, each starting from the value that the players knew."""
        for effect in effects:
            who, field = effect.who, effect.field
            if self.secrets.shows(who, field):
                yield Effect(who, field, self.seen.get(who, field), effect.new)
                self.seen.put(who, field, effect.new)

    def _caught_up(self, places: Iterable[Place]) -> Iterator[Effect]:
        """What brings these places into line with the truth, or blanks them if they are hidden."""
        for who, field in places:
            is_shown, old = self.secrets.shows(who, field), self.seen.get(who, field)
            new = self._truth.get(who, field) if is_shown else None
            # One who is renamed in secret goes on under the name that the players know.
            if new != old and (is_shown or field != "name"):
                yield Effect(who, field, old, new)
                self.seen.put(who, field, new)

    def _line(self, line: lines.Line, veiled: set[str]) -> lines.Line:
        shows = self.secrets.shows
        if isinstance(line, lines.FightLine | lines.RulingLine):
            options = {name: v for name, v in line.options.items() if shows(OPTIONS, name)}
            line = replace(line, options=options)
        if isinstance(line, lines.FightLine | lines.AddLine):
            recruits = tuple(
                replace(each, fields={f: v for f, v in each.fields.items() if shows(each.id, f)})
                for each in line.recruits
            )
            return replace(line, recruits=recruits, reason="" if line.secret else line.reason)
        if isinstance(line, lines.SetLine):
            return replace(line, edits=tuple(e for e in line.edits if shows(line.who, e.field)))
        if isinstance(line, lines.RulingLine) and line.raised_by in self._secret_steps:
            return replace(line, raised_by=None)
        if isinstance(line, lines.RollLine) and line.who in veiled:
            return replace(line, dice="dice")
        if isinstance(line, lines.ActionLine) and not veiled.isdisjoint((line.who, *line.targets)):
            # A number on the line may be his, as in `needs=57`. So is his weapon's name.
            words = {name: v for name, v in line.arguments.items() if not has_number(v)}
            weapon = "" if line.who in veiled else line.weapon
            return replace(line, arguments=words, weapon=weapon, mod=0)
        return line

"""Laying changes over a timeline: which steps will be decided again, and from what."""

from collections.abc import Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from combat_es.engine.decide import again
from combat_es.errors import Refused
from combat_es.kit.system import System
from combat_es.language import corrections, parser
from combat_es.language.answers import Nameable, keys_of, replies
from combat_es.language.names import fighter, owner_and_field
from combat_es.language.rulings import is_ruling, ruling_line, words_of
from combat_es.language.statements import Declaration
from combat_es.language.words import Pair, split
from combat_es.model.chronicle import Chronicle, StepName
from combat_es.model.lines import ActionLine, AddLine, FightLine, Line, RulingLine
from combat_es.model.revision import Changes
from combat_es.model.state import State, adding_step
from combat_es.model.step import Step
from combat_es.spelling import folded, quote, unknown


class Planned(Struct):
    """A step of the new timeline: a recorded one, a new `line`, or a line in place of a step."""

    number: int
    recorded: Step | None
    line: str | None = None
    corrections: list[Pair] = field(default_factory=list)
    replies: list[str] = field(default_factory=list)
    rulings: list[str] = field(default_factory=list)
    """Whole `ruling` lines that the step is to follow."""
    dropped: bool = False
    is_out_of_order: bool = False
    """Whether an older step follows it, so that it was put in afterwards."""
    known: Chronicle | None = None
    """The fight up to here as the changes' author knows it, if he does not know it all."""

    @property
    def is_changed(self) -> bool:
        return self.line is not None or bool(self.corrections or self.rulings) or self.dropped

    @property
    def is_implied(self) -> bool:
        """Whether it is a pass that an earlier amendment put in for a step that still follows.

        Once a rewind has taken that step away, play has gone on from the pass, and it stands.
        """
        line = self.recorded.line if self.recorded else None
        was_put_in = isinstance(line, ActionLine) and line.implied
        return was_put_in and self.is_out_of_order and not self.is_changed

    def declaration(self, system: System, state: State, earlier: Sequence[Step]) -> Declaration:
        """Read the changes against the state that the step now follows, or else the known one."""
        if self.known:
            state, earlier = self.known.state, self.known.steps
        if self.line is not None:
            typed = split(self.line)
            # A secret stays one unless the new line says otherwise.
            says = any(pair.key == "secret" for pair in typed.pairs)
            if self.recorded and self.recorded.line.secret and not says:
                typed.pairs.append(Pair("secret", "yes"))
            given = parser.declaration(system, state, earlier, self.number, typed)
            given = _with_old_dice(system, given, self.recorded) if self.recorded else given
        else:
            assert self.recorded, "a planned step is recorded, typed, or both"
            given = again(self.recorded)
        if self.recorded:
            given = corrections.corrected(system, state, self.recorded, given, self.corrections)
        for text in self.rulings:
            ruling = ruling_line(system, state, (), split(text))
            given = replace(given, line=_following(given.line, ruling))
        if self.corrections and isinstance(given.line, ActionLine):
            # A pass that someone has corrected is as good as recorded.
            given = replace(given, line=replace(given.line, implied=False))
        for reply in self.replies:
            more = replies(system, given.line, Nameable.of(state, given.line), split(reply))
            given = replace(given, answers=(*given.answers, *more))
        return given


def plan(
    fight: Chronicle, changes: Changes, next_number: int, known: Chronicle | None = None
) -> list[Planned]:
    """The whole timeline with the changes in place. New lines take numbers from `next_number`.

    `known` is a player's copy of the fight. If it is given, names are looked up in that.
    """
    recorded = [Planned(step.number, step) for step in fight.steps]
    oldest = next_number
    for each in reversed(recorded):
        each.is_out_of_order, oldest = oldest < each.number, min(oldest, each.number)

    def later(name: StepName, verb: str) -> Planned:
        if not (position := fight.position(name)):
            raise Refused(
                f"Nothing can {verb} the fight line.", "Change an option with option=value."
            )
        return recorded[position]

    for text in changes.values:
        _apply_value(fight, known or fight, recorded, text)
    for name in changes.drop:
        later(name, "drop").dropped = True
    for name, line in changes.replace:
        if (replaced := later(name, "replace")).line is not None:
            raise Refused(f"Step {replaced.number} is replaced twice.", "Choose one line.")
        replaced.line = line
    if both := [each for each in recorded if each.dropped and (each.line or each.corrections)]:
        raise Refused(f"Step {both[0].number} is both dropped and changed.", "Choose one.")
    planned = list(recorded)
    for number, (name, line) in enumerate(changes.insert, next_number):
        planned.insert(planned.index(later(name, "go before")), Planned(number, None, line))
    for each in planned:
        each.replies = [reply for step, reply in changes.supplied if step == each.number]
    if known:
        _give_known(planned, known)
    return planned


def _give_known(planned: list[Planned], known: Chronicle) -> None:
    """Give each step that has words to read the part of `known` that comes before it."""
    shown, earlier = {step.number: step for step in known.steps}, list[Step]()
    for each in planned:
        if each.is_changed or each.replies:
            each.known = replace(known, steps=tuple(earlier), state=State(earlier))
        if each.recorded and each.number in shown:
            earlier.append(shown[each.number])


def _apply_value(fight: Chronicle, known: Chronicle, recorded: list[Planned], text: str) -> None:
    if is_ruling(text):
        _rule_from_the_start(recorded, text)
        return
    step, pair = corrections.change(text)
    if step is None:
        step, pair = _of_a_fighter(known, pair)
    recorded[fight.position(step)].corrections.append(pair)


def _rule_from_the_start(recorded: list[Planned], text: str) -> None:
    """Put a ruling on the fight line. It overrides any that was made later in the same words."""
    typed = split(text)
    for remark in ("reason", "secret", "quiet"):
        if typed.take(remark) is not None:
            raise Refused(f"A ruling from the start takes no {remark}=.", "Leave it out.")
    name, off = words_of(typed)
    opening = recorded[0].recorded
    known = [rule.text for rule in getattr(opening and opening.line, "rulings", ())]
    recorded[0].rulings.append(text)
    for each in recorded:
        line = each.recorded and each.recorded.line
        if isinstance(line, RulingLine) and line.rule:
            known.append(line.rule.text)
            if folded(line.rule.text) != folded(name):
                continue
            if off:
                each.dropped = True
            elif not line.off:
                each.rulings.append(text)
    if off and folded(name) not in map(folded, known):
        raise unknown("ruling", name, known)


def _following(line: Line, ruling: RulingLine) -> Line:
    """A fight line or a later ruling, as it is once `ruling` holds from the start."""
    if isinstance(line, RulingLine):
        return replace(line, rule=ruling.rule or line.rule)
    assert isinstance(line, FightLine), "only these two are given rulings"
    rules = {folded(rule.text): rule for rule in line.rulings}
    if ruling.rule:
        rules.pop(folded(ruling.rule.text), None)
        rules |= {} if ruling.off else {folded(ruling.rule.text): ruling.rule}
    return replace(line, options=line.options | ruling.options, rulings=tuple(rules.values()))


def _of_a_fighter(fight: Chronicle, pair: Pair) -> tuple[str, Pair]:
    """`Greta.armour=3` changes the step that added her. Anything else is an option."""
    owner, field = owner_and_field(pair.name, fight.state.nameable)
    if not owner:
        return "0", pair
    who = fighter(owner, fight.state.nameable)
    step = fight.steps[fight.position(adding_step(who))]
    added = getattr(step.line, "recruits", ())
    name = next(recruit.name for recruit in added if recruit.id == who)
    return str(step.number), Pair(f"{name}.{field}", pair.value)


def for_new_steps(changes: Changes, next_number: int) -> Changes:
    """The changes, with any that name an inserted step or a pass turned into replies to it."""
    values = []
    for text in changes.values:
        step, pair = (None, Pair("", "")) if is_ruling(text) else corrections.change(text)
        if step and step.isdigit() and len(step) < 10 and int(step) >= next_number:
            reply = f"{quote(pair.name.removesuffix('+'))}={quote(pair.value)}"
            changes = changes.supplying(int(step), reply)
        else:
            values.append(text)
    return replace(changes, values=values)


def _with_old_dice(system: System, given: Declaration, replaced: Step) -> Declaration:
    """A new line keeps the answers of the step that it replaces, where it gives none itself."""
    if isinstance(given.line, AddLine) != isinstance(replaced.line, AddLine):
        return given
    keys = keys_of(system, given.line)
    answered = {(answer.key, answer.who) for answer in given.answers}
    kept = [
        old
        for old in replaced.answers
        if old.key in keys and not {(old.key, None), (old.key, old.who)} & answered
    ]
    return replace(given, answers=(*given.answers, *kept))

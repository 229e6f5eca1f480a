"""Pairs of fights that differ only in a secret."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from combat_es import Changes, Chronicle, Fight, Refused, Step
from combat_es.model.data import Value
from combat_es.model.events import FORMAT, Resolved, Rolled, RulebookAdopted
from combat_es.model.lines import ActionLine, AddLine, SetLine, hidden_profiles
from combat_es.model.subjects import subjects_of
from combat_es.spelling import quote
from projections.testing.random_play import RandomPlay, memory_log

HIDDEN_SIDE = "red"
SECRET_CONDITIONS = ("poisoned", "cursed")


class SecretPlay(RandomPlay):
    """Random play in which one side's profiles are hidden, and some lines are secret."""

    def add_line(self) -> str:
        line = super().add_line()
        return f"{line} secret=yes" if line.endswith(HIDDEN_SIDE) else line

    def secret_lines(self) -> list[tuple[str, str]]:
        """Pairs of secret lines that no player should be able to tell apart."""
        state, pick = self.fight.peek().state, self.random.choice
        standing = [quote(name) for who, name in state.names.items() if not state.get(who, "out")]
        who, health, profile = pick(standing), self.system.health, pick(self.profiles)
        pairs = [
            ('note "A trap"', 'note "An ambush"'),
            (f"roll {who} d20 faces=3", f"roll {who} 2d6 faces=6,6"),
            (
                f"condition {who} {SECRET_CONDITIONS[0]} rounds=2",
                f"condition {who} {SECRET_CONDITIONS[1]} rounds=2",
            ),
            ('ruling "No quarter"', 'ruling "No shields"'),
        ]
        pairs += [(f"set {who} {health}=2", f"set {who} {health}=3")] if health else []
        secret = [(f"{one} secret=yes", f"{other} secret=yes") for one, other in pairs]
        lurking = f"{profile} side={HIDDEN_SIDE} unseen=yes"
        secret.append((f"add Lurker {lurking}", f"add Stalker {lurking}"))
        stances = [
            a.name
            for a in self.system.actions.values()
            if a.targets == "none" and a.by == "fighter"
        ]
        if state.turn and len(stances) > 1:
            due = quote(state.name(state.turn))
            for one, other in (self.random.sample(stances, 2) for _ in range(3)):
                secret.append((f"{due} {one} secret=yes", f"{due} {other} secret=yes"))
        return secret


def hidden_fighters(fight: Chronicle) -> set[str]:
    return {who for step in fight.steps for who in hidden_profiles(step.line)}


def profile_nudges(fight: Chronicle, inferable: Collection[str]) -> Iterator[str]:
    """Changes of one hidden number, or of one hidden list such as talents."""
    hidden = hidden_fighters(fight)
    for step in fight.steps:
        for recruit in step.line.recruits if isinstance(step.line, AddLine) else ():
            for field, value in recruit.fields.items() if recruit.id in hidden else ():
                others = () if field in inferable else _other_values(fight, field, value)
                yield from (f"{quote(recruit.name)}.{field}={other}" for other in others)


def dice_nudges(fight: Chronicle) -> Iterator[str]:
    """Changes of one die that a hidden fighter rolled."""
    hidden = hidden_fighters(fight)
    for step in fight.steps:
        for roll in step.happenings:
            if isinstance(roll, Rolled) and roll.who in hidden and len(roll.faces) == 1:
                yield f"{step.number}:{roll.key}={roll.faces[0] % roll.sides + 1}"


def _other_values(fight: Chronicle, field: str, value: Value) -> Sequence[Value]:
    if type(value) is int and value > 0:
        return value + 1, value + 10
    return ("none",) if value and _is_list(fight, field) else ()


def _is_list(fight: Chronicle, field: str) -> bool:
    entry = fight.book.field(field)
    return entry is not None and entry.is_list and entry.role == "profile"


def twins(fight: Fight, changes: Changes) -> tuple[Fight, Fight] | None:
    """The fight with and without a change, as far as the two go alike for all to see.

    None if the change is refused, or makes no difference that far.
    """
    with suppress(Refused):
        revision = fight.whatif(changes, check_drift=False)
        one, other, hidden = revision.before, revision.after, hidden_fighters(revision.before)
        length = 0
        for ours, theirs in zip(one.steps, other.steps, strict=False):
            if not look_alike(one, ours, theirs, hidden):
                break
            length += 1
        if list(one.steps[:length]) != list(other.steps[:length]):
            return stored(one, one.steps[:length]), stored(one, other.steps[:length])
    return None


def look_alike(fight: Chronicle, one: Step, other: Step, hidden: Collection[str]) -> bool:
    """Whether two steps agree in what the manual says that players may know or infer."""
    if any(effect.field == "unseen" and effect.old for effect in one.effects):
        return False
    return _in_plain_sight(fight, one, hidden) == _in_plain_sight(fight, other, hidden)


def _in_plain_sight(fight: Chronicle, step: Step, hidden: Collection[str]) -> object:
    """The outcomes, the words in them, and the open fighters' dice and fields."""
    line, question = step.line, step.question
    if isinstance(line, AddLine) and line.recruits[0].fields.get("unseen"):
        return step.number
    if line.secret and not isinstance(line, AddLine):
        own = subjects_of(line)[:1]
        is_stance = isinstance(line, ActionLine) and line.who
        return step.number, sorted(
            (effect.who, effect.field, None if isinstance(line, SetLine) else str(effect.new))
            for effect in step.net_effects
            if _is_on_show(fight, effect.field)
            and not (
                effect.who in own
                and _is_concealed(fight, effect.field, effect.old, bool(is_stance))
            )
        )
    told = [each for each in step.resolutions if each.outcome]
    return (
        step.number,
        [(r.rule, r.outcome, r.who, r.whom, _words(r)) for r in told],
        [(a.key, a.value, a.who) for a in step.used if a.who not in hidden and a.scope is not None],
        [
            (effect.who, effect.field, effect.new)
            for effect in step.effects
            if _is_on_show(fight, effect.field)
            and not effect.field.endswith(SECRET_CONDITIONS)
            and (effect.who not in hidden or not _is_number(effect.new))
            and not (effect.who in hidden and _is_list(fight, effect.field))
        ],
        question and (question.who, question.key, question.who in hidden or question.choices),
    )


def _is_on_show(fight: Chronicle, field: str) -> bool:
    entry = fight.book.field(field)
    return entry is None or entry.role != "bookkeeping"


def _is_concealed(fight: Chronicle, field: str, old: Value | None, is_stance: bool) -> bool:
    """Whether a secret line hides that this field of its own fighter changed."""
    entry = fight.book.field(field)
    if is_stance:
        is_state = entry is not None and entry.role == "passing" and entry.board != "due"
        return is_state and entry is not None and old in (None, entry.default)
    return field.endswith(SECRET_CONDITIONS)


def _words(resolved: Resolved) -> list[Value]:
    return [
        v for v in resolved.details.values() if not _is_number(v) and v not in SECRET_CONDITIONS
    ]


def _is_number(value: Value | None) -> bool:
    return str(value).strip("-").replace(",", "").isdigit()


def stored(fight: Chronicle, steps: Sequence[Step]) -> Fight:
    """These steps as a fight in a log of its own."""
    log = memory_log()
    twin = Fight(log, fight.listing.id)
    with log.batch():
        log.enter(fight.listing)
        twin.stream.append([RulebookAdopted(FORMAT, fight.book)])
        twin.stream.append([event for step in steps for event in step.events()])
    return twin

"""A what-if as a viewer may see it.

A report repeats its changes, and its result tells on what they replaced. So a viewer may change
only what he can see, which is judged from his own copy of the fight before anything is replayed.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from combat_es.engine.revision_plan import Planned, for_new_steps, plan
from combat_es.errors import Forbidden
from combat_es.kit.system import System
from combat_es.language.words import Pair, split
from combat_es.model.chronicle import Chronicle
from combat_es.model.events import Chosen, Rolled
from combat_es.model.lines import AddLine, FightLine, RulingLine, SetLine
from combat_es.model.revision import Changes, Drift, Revision, Stop, first_difference, follow_ups
from combat_es.model.state import State
from combat_es.model.step import Step
from combat_es.model.subjects import subjects_of
from combat_es.spelling import candidates, folded
from projections.secrecy.censor import Censor
from projections.secrecy.secrets import SEED
from projections.secrecy.seen import Seen, SeenRevision, has_secrets, is_stand_in, with_timelines
from projections.secrecy.working import participants

NOT_SAID = "The reason is left out, as it may tell a secret."
_ALWAYS_SECRET = {SEED, "secret", "unseen"}


def _touches_secret() -> Forbidden:
    return Forbidden(
        "That change touches a secret, so it cannot be shown to the players.",
        "Change only what the players can see, or leave it to the referee.",
    )


def check_changes(
    system: System, changes: Changes, seen: Seen, censor: Censor, next_number: int
) -> None:
    """Refuse changes that reach what the viewer has not seen, or that he could not type."""
    state, earlier = State(), list[Step]()
    for each in plan(seen, for_new_steps(changes, next_number), next_number):
        typed = split(each.line).pairs if each.line else ()
        if not all(_parts(pair).isdisjoint(_ALWAYS_SECRET) for pair in (*typed, *each.corrections)):
            raise _touches_secret()
        if each.recorded and each.is_changed and not _may_change(each, each.recorded, censor):
            raise _touches_secret()
        if each.is_changed and censor.has_secrets and not each.dropped:
            each.declaration(system, state, earlier)
        if each.recorded:
            state.apply(each.recorded)
            earlier.append(each.recorded)


def _parts(pair: Pair) -> set[str]:
    return set(pair.key.removesuffix("+").split("."))


def _may_change(planned: Planned, shown: Step, censor: Censor) -> bool:
    line, hidden = shown.line, censor.ever_hidden
    if is_stand_in(shown):
        return False
    if isinstance(line, AddLine | FightLine | SetLine | RulingLine):
        touched = (_owners(shown, pair) for pair in planned.corrections)
        whole = subjects_of(line) if planned.dropped or planned.line else ()
        return hidden.isdisjoint(whole) and all(map(hidden.isdisjoint, touched))
    if hidden.isdisjoint((*participants(shown), *subjects_of(line))):
        return True
    # Beside someone hidden, only the dice and choices that were shown can be given anew.
    asked = {event.key for event in shown.happenings if isinstance(event, Rolled | Chosen)}
    return all(_parts(pair) & asked for pair in planned.corrections)


def _owners(shown: Step, pair: Pair) -> Iterator[str]:
    """The option or the fighters whose value a correction would change."""
    recruits = {each.id: each.name for each in getattr(shown.line, "recruits", ())}
    owner = pair.name.rpartition(".")[0]
    if isinstance(shown.line, FightLine | RulingLine) and (not owner or pair.key == "ruling"):
        yield pair.key
    else:
        named = candidates(owner, recruits)
        is_exact = len(named) == 1 and folded(recruits[named[0]]) == folded(owner)
        yield from named if is_exact else subjects_of(shown.line)


def censored_revision(revision: Revision, own: frozenset[str]) -> SeenRevision:
    """The what-if as the player with the fighters `own` may see it."""
    censor = Censor(revision.before.book, own)
    before, after = censor.seen(revision.before), _seen(revision.after, own)
    shared = {step.number for step in revision.before.steps[: revision.keep]}
    keep = sum(step.number in shared for step in before.steps)
    if not (has_secrets(revision.before) or has_secrets(revision.after)):
        return with_timelines(replace(revision, keep=keep), before, after)
    _check_new_values(revision, own)
    is_open = {step.number: step for step in before.steps if not is_stand_in(step)}
    stopped = revision.stopped and _stop(revision.stopped, revision.after, own)
    old, new = before.steps[keep:], after.steps[keep:]
    return SeenRevision(
        changes=revision.changes,
        before=before,
        after=after,
        keep=keep,
        first_difference=first_difference(old, new, stopped),
        stopped=stopped,
        illegal=tuple(Stop(s.step, NOT_SAID) for s in revision.illegal if s.step in is_open),
        passes=tuple(step.number for step in new if step.number in revision.passes),
        overwritten=tuple(
            each
            for each in revision.overwritten
            if each.step in is_open and each.who not in censor.ever_hidden
        ),
        unused=(),
        drift=tuple(
            Drift(is_open[each.stored.number], None, NOT_SAID)
            for each in revision.drift
            if each.stored.number in is_open
        ),
        follow_ups=tuple(follow_ups(old, new)),
    )


def _seen(fight: Chronicle, own: frozenset[str]) -> Seen:
    return Censor(fight.book, own).seen(fight)


def _check_new_values(revision: Revision, own: frozenset[str]) -> None:
    """Refuse a change whose own line or dice turn out to be hidden, as a die for the ogre is."""
    fight, stop = revision.after, revision.stopped
    if stop and stop.partial:
        fight = replace(fight, steps=[*fight.steps, stop.partial])
    recorded = {step.number: step for step in revision.before.steps}
    seen = {step.number: step for step in _seen(fight, own).steps}
    replaced = {revision.before.position(name) for name, _ in revision.changes.replace}
    retyped = {revision.before.steps[position].number for position in replaced}
    for step in fight.steps[revision.keep :]:
        old, shown = recorded.get(step.number), seen.get(step.number)
        is_new_line = step.number in retyped or not (old or step.number in revision.passes)
        if is_new_line and (shown is None or shown.line != step.line):
            raise _touches_secret()
        given = {answer for answer in step.used if answer.source == "typed"}
        known = {
            (a.key, a.value)
            for a in (*(old.answers if old else ()), *(shown.used if shown else ()))
        }
        if any((answer.key, answer.value) not in known for answer in given):
            raise _touches_secret()


def _stop(stop: Stop, reached: Chronicle, own: frozenset[str]) -> Stop:
    if stop.partial is None:
        return Stop(stop.step, NOT_SAID)
    seen = _seen(replace(reached, steps=[*reached.steps, stop.partial]), own)
    last = seen.steps[-1]
    if last.number != stop.step or not last.question:
        return Stop(stop.step, NOT_SAID)
    whose = f"{seen.state.name(last.question.who)}'s {last.question.key}"
    return Stop(stop.step, f"It needs {whose}, which was never given.", last)

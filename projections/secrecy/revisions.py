"""A what-if as a viewer may see it.

A report repeats its changes, and its result tells on what they replaced. So a viewer may change
only what he can see, which is judged from his own copy of the fight before anything is replayed.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from combat_es.engine.revision_plan import Planned, for_new_steps, plan
from combat_es.errors import Forbidden
from combat_es.kit.system import System
from combat_es.language.names import check_present
from combat_es.language.words import Pair, split
from combat_es.model.chronicle import Chronicle
from combat_es.model.events import Chosen, Rolled
from combat_es.model.lines import ActionLine, AddLine, FightLine, Line, RulingLine, SetLine
from combat_es.model.modifiers import HouseRule
from combat_es.model.revision import Changes, Drift, Revision, Stop, first_difference, follow_ups
from combat_es.model.rulebook import RULING
from combat_es.model.step import Step
from combat_es.model.subjects import named_in, subjects_of
from combat_es.spelling import candidates, folded
from projections.secrecy import for_players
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
    known = seen if censor.has_secrets else None
    changes = for_new_steps(changes, next_number)
    planned = plan(seen, changes, next_number, known)
    # A reply to a pass that the replay puts in would be read against the whole fight.
    numbers = {each.number for each in planned}
    to_passes = (split(reply) for step, reply in changes.supplied if step not in numbers)
    if known and any("." in pair.key for reply in to_passes for pair in reply.pairs):
        raise Forbidden("A reply to a pass may name no fighter.", "Write it like ongoing=3.")
    for each in planned:
        typed = split(each.line).pairs if each.line else ()
        if not all(
            _key_parts(pair).isdisjoint(_ALWAYS_SECRET) for pair in (*typed, *each.corrections)
        ):
            raise _touches_secret()
        if each.recorded and each.is_changed and not _may_change(each, each.recorded, censor):
            raise _touches_secret()
        if each.known and each.is_changed and not each.dropped:
            state = each.known.state
            line = each.declaration(system, state, each.known.steps).line
            check_present(state, line)
            if _probes_secret(each, line, censor.ever_hidden):
                raise _touches_secret()


def _probes_secret(planned: Planned, line: Line, hidden: set[str]) -> bool:
    """Whether a new line or ruling would act on a secret, so that its result confirms a guess."""
    if planned.line is None and not planned.rulings:
        return False
    if isinstance(line, FightLine):
        return _probes_by_ruling(line.rulings, hidden)
    if isinstance(line, RulingLine):
        is_secret_option = not hidden.isdisjoint(line.options)
        return is_secret_option or bool(line.rule and _probes_by_ruling([line.rule], hidden))
    is_fighters_action = isinstance(line, ActionLine) and line.who
    return not (is_fighters_action or hidden.isdisjoint(named_in(line)))


def _probes_by_ruling(rules: Iterable[HouseRule], hidden: set[str]) -> bool:
    """Whether one tests a field, or may take the place of a secret ruling in the same words."""
    has_secret_ruling = any(each.startswith(RULING) for each in hidden)
    return has_secret_ruling or any(rule.own or rule.opponent for rule in rules)


def _key_parts(pair: Pair) -> set[str]:
    """`Ann.hit+=3` has `ann` and `hit`."""
    return set(pair.key.removesuffix("+").split("."))


def _may_change(planned: Planned, shown: Step, censor: Censor) -> bool:
    """Whether all that the changes take out of a recorded step was shown to the viewer."""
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
    asked |= {shown.question.key} if shown.question else set()
    return all(_key_parts(pair) & asked for pair in planned.corrections)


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
    _check_foretells_nothing(revision)
    censor = Censor(revision.before.book, own)
    before, after = censor.seen(revision.before), for_players(revision.after, own)
    shared = {step.number for step in revision.before.steps[: revision.keep]}
    keep = sum(step.number in shared for step in before.steps)
    if not (has_secrets(revision.before) or has_secrets(revision.after)):
        return with_timelines(replace(revision, keep=keep), before, after)
    _check_new_values(revision, own)
    is_open = {step.number: step for step in before.steps if not is_stand_in(step)}
    stopped = revision.stopped and _censored_stop(
        revision.stopped, _as_far_as_it_got(revision), own
    )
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


def _as_far_as_it_got(revision: Revision) -> Chronicle:
    """The replay, with the part that it played of a step which lacks an answer."""
    fight, stop = revision.after, revision.stopped
    return replace(fight, steps=[*fight.steps, stop.partial]) if stop and stop.partial else fight


def _check_foretells_nothing(revision: Revision) -> None:
    """Refuse to roll with the fight's seed in a step that is waiting, or is yet to come."""
    before = revision.before
    if not any(getattr(step.line, "options", {}).get(SEED) for step in before.steps):
        return
    past = {step.number for step in before.steps if not step.question}
    fallen = {(step.number, answer) for step in before.steps[-1:] for answer in step.answers}
    for step in _as_far_as_it_got(revision).steps:
        rolled = (each for each in step.used if each.source == "rolled")
        if step.number not in past and any((step.number, each) not in fallen for each in rolled):
            raise Forbidden("That would foretell a die.", "Give the face to try, as in hit=31.")


def _check_new_values(revision: Revision, own: frozenset[str]) -> None:
    """Refuse a change whose own line or dice turn out to be hidden, as a die for the ogre is."""
    fight = _as_far_as_it_got(revision)
    recorded = {step.number: step for step in revision.before.steps}
    seen = {step.number: step for step in for_players(fight, own).steps}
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


def _censored_stop(stop: Stop, reached: Chronicle, own: frozenset[str]) -> Stop:
    if stop.partial is None:
        return Stop(stop.step, NOT_SAID)
    seen = for_players(reached, own)
    last = seen.steps[-1]
    if last.number != stop.step or not last.question:
        return Stop(stop.step, NOT_SAID)
    whose = f"{seen.state.name(last.question.who)}'s {last.question.key}"
    return Stop(stop.step, f"It needs {whose}, which was never given.", last)

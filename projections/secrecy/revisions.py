"""A what-if as the players may see it."""

from collections.abc import Iterator

from msgspec.structs import replace

from combat_es.errors import Refused
from combat_es.model.chronicle import Chronicle, StepName
from combat_es.model.events import Chosen, Rolled
from combat_es.model.lines import hidden_profiles
from combat_es.model.revision import Drift, Revision, Stop, first_difference
from combat_es.model.step import Step
from combat_es.spelling import folded
from projections.secrecy.censor import for_players, has_secrets, secrets_of
from projections.secrecy.secrets import SEED

NOT_SAID = "The reason is left out, as it may tell a secret."


def revision_for_players(revision: Revision) -> Revision:
    """Refuses a change that would itself tell a secret, since a report repeats its changes."""
    before, after = for_players(revision.before), for_players(revision.after)
    if any(_telling_changes(revision, before)):
        raise Refused(
            "That change touches a secret, so it cannot be shown to the players.",
            "Leave out --for players, or change only what the players can see.",
        )
    shared = {step.number for step in revision.before.steps[: revision.keep]}
    keep = sum(step.number in shared for step in before.steps)
    shown = replace(revision, before=before, after=after, keep=keep)
    if not (has_secrets(revision.before) or has_secrets(revision.after)):
        return shown
    secrets = secrets_of(revision.before)
    open_steps = {step.number: step for step in before.steps if not step.line.secret}
    return replace(
        shown,
        # The referee's first difference may be in a hidden fighter's wounds.
        first_difference=first_difference(before.steps[keep:], after.steps[keep:], shown.stopped),
        unused=(),
        stopped=revision.stopped and _stop(revision.stopped, revision.after),
        illegal=tuple(Stop(s.step, NOT_SAID) for s in revision.illegal if s.step in open_steps),
        hidden=tuple(
            each
            for each in revision.hidden
            if each.step in open_steps and secrets.shows(each.who, each.field)
        ),
        drift=tuple(
            Drift(open_steps[each.stored.number], None, NOT_SAID)
            for each in revision.drift
            if each.stored.number in open_steps
        ),
    )


def _telling_changes(revision: Revision, seen: Chronicle) -> Iterator[bool]:
    changes, fight = revision.changes, revision.before

    def step(name: StepName) -> Step:
        return fight.steps[fight.position(name)]

    for name in (*changes.drop, *(name for name, _ in changes.replace)):
        yield _is_secret(step(name))
    for value in changes.values:
        name, colon, key = value.partition("=")[0].partition(":")
        if colon and folded(name) not in (*(str(each.number) for each in fight.steps), "last"):
            yield has_secrets(fight)
        elif colon:
            yield not _is_open_key(step(name), seen, key)
        else:
            yield folded(name) in (SEED, *secrets_of(fight).options)
    if changes.replace or changes.insert or changes.supplied:
        yield from _telling_lines(revision)


def _is_secret(step: Step) -> bool:
    return bool(step.line.secret or hidden_profiles(step.line))


def _is_open_key(step: Step, seen: Chronicle, key: str) -> bool:
    """Whether the players see the step whole, or at least all its answers to that key."""
    shown = next((each for each in seen.steps if each.number == step.number), None)
    parts = {folded(part) for part in key.split(".")}
    if shown is None or _is_secret(step) or parts & {SEED, "secret"}:
        return False
    if shown.text == step.text and shown.used == step.used and not _is_withheld(step, shown):
        return True
    asked = [e for e in step.happenings if isinstance(e, Rolled | Chosen) and e.key in parts]
    return bool(asked) and all(event in shown.happenings for event in asked)


def _is_withheld(step: Step, shown: Step) -> bool:
    def working(each: Step) -> list[object]:
        return [(r.checks, r.sums, r.details) for r in each.resolutions if r.outcome]

    return working(step) != working(shown)


def _telling_lines(revision: Revision) -> Iterator[bool]:
    """A new line is repeated as typed, so the players must be able to see all of it."""
    fight, changes = revision.after, revision.changes
    if not has_secrets(fight) and not has_secrets(revision.before):
        yield any(f"{SEED}=" in folded(text) for _, text in (*changes.replace, *changes.insert))
        return
    stop = revision.stopped
    if stop and stop.partial:
        fight = replace(fight, steps=[*fight.steps, stop.partial])
    old = {step.number for step in revision.before.steps} | set(revision.passes)
    replaced = {
        revision.before.steps[revision.before.position(name)].number for name, _ in changes.replace
    }
    new = [step for step in fight.steps if step.number in replaced or step.number not in old]
    yield len(new) < len(changes.replace) + len(changes.insert)
    new += [step for step in fight.steps if step.number in dict(changes.supplied)]
    seen = {step.number: step for step in for_players(fight).steps}
    for step in new:
        shown = seen.get(step.number)
        yield (
            _is_secret(step)
            or not shown
            or (shown.line, shown.answers) != (step.line, step.answers)
        )


def _stop(stop: Stop, reached: Chronicle) -> Stop:
    if stop.partial is None:
        return Stop(stop.step, NOT_SAID)
    seen = for_players(replace(reached, steps=[*reached.steps, stop.partial]))
    last = seen.steps[-1]
    if last.number != stop.step or not last.question:
        return Stop(stop.step, NOT_SAID)
    whose = f"{seen.state.name(last.question.who)}'s {last.question.key}"
    return Stop(stop.step, f"It needs {whose}, which was never given.", last)

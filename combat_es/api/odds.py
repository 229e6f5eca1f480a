"""What may come of a line, before it is played, and how played ones compare with theirs."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from combat_es.api.stored_fight import StoredFight
from combat_es.errors import Forbidden, Refused
from combat_es.installed import NotInstalled
from combat_es.kit.system import System
from combat_es.language import parser
from combat_es.language.statements import Declaration
from combat_es.language.words import split
from combat_es.model.chronicle import Chronicle, StepName
from combat_es.model.health import usual_health
from combat_es.model.odds import Case, Odds, Swings
from combat_es.model.state import State
from combat_es.model.step import Step
from combat_es.odds.base_table import cast_of
from combat_es.odds.forecast import forecast
from combat_es.progress import Progress


def odds(
    fight: StoredFight,
    line: str | None,
    *,
    at: StepName | None = None,
    variants: Sequence[str] = (),
    progress: Progress | None = None,
    secrets: Collection[str] | None = None,
    known: Chronicle | None = None,
) -> Odds:
    """With no `line`, the odds of going on with the waiting exchange.

    Each of `variants` holds changes, as for `--with`, and adds its own cases. For the players,
    give as `secrets` the fighters' ids and the options that the odds must not rest on, and as
    `known` their copy of the fight at that step, in which names are then looked up.
    """
    system, whole = fight.system, fight.chronicle
    before = whole if at is None else whole.until(at)
    hidden = set(secrets or ())
    waiting = before.steps[-1] if before.question else None
    if waiting:
        before = before.until(before.steps[-2].number)
    goes_on = not (line and split(line).text)
    if secrets is not None and goes_on and waiting and waiting.line.secret:
        raise _rests_on_secret()
    if known and known.question:
        known = known.until(known.steps[-2].number)
    states = _states(system, before, variants, secrets, known)
    cases: list[Case] = []
    for number, (variant, state) in enumerate(states.items()):
        if line and not goes_on:
            names, earlier = (known.state, known.steps) if known else (state, before.steps)
            given = _read(system, names, earlier, fight.next_number, line)
        else:
            given = _going_on(waiting)
        if not hidden.isdisjoint(cast_of(given.line)):
            raise _rests_on_secret()
        asked = waiting.question.key if goes_on and waiting and waiting.question else ""
        report = _share(progress, number, len(states))
        try:
            found = forecast(system, state, given, asked=asked, progress=report)
        except Refused as refusal:
            raise refusal.at(f"With {variant}") if variant else refusal from None
        if not hidden.isdisjoint(found.rests_on):
            raise _rests_on_secret()
        cases += [_shown(case, variant, set(map(state.name, hidden))) for case in found.cases]
    step, waits = before.steps[-1].number, waiting.number if waiting else None
    health = system.health or usual_health({f for own in before.state.fields.values() for f in own})
    return Odds(given.text, step, health, tuple(cases), waits, goes_on)


def swings(
    fight: StoredFight, *, progress: Progress | None = None, secrets: Collection[str] | None = None
) -> Swings | None:
    """The exchange that fell furthest from its odds. None if the system is not installed."""
    from combat_es.odds import swings

    try:
        system = fight.system
    except NotInstalled:
        return None
    return swings.swings(system, fight.chronicle, secrets, _share(progress, 0, 1))


def _states(
    system: System,
    fight: Chronicle,
    texts: Sequence[str],
    secrets: Collection[str] | None,
    known: Chronicle | None,
) -> dict[str, State]:
    """The state as it stands, and under each variant, by label."""
    states = {"": fight.state}
    if texts:
        from combat_es.odds.variants import label, varied_states

        varied = varied_states(system, fight, texts, secrets, known)
        states |= {label(variant): state for variant, state in varied}
    return states


def _shown(case: Case, variant: str, hidden: set[str]) -> Case:
    """A hidden bystander's fields may change too, as when his turn ends."""
    after = {name: fields for name, fields in case.after.items() if name not in hidden}
    return replace(case, variant=variant, after=after)


def _read(
    system: System, state: State, earlier: Sequence[Step], number: int, line: str
) -> Declaration:
    typed = split(line)
    if typed.keyword in ("fight", "expect", "set", "ruling", "note", "remove"):
        raise Refused(
            f"A `{typed.keyword}` line leaves nothing to chance.",
            "Give an action. To try it under another option or profile, give that as a change.",
        )
    return parser.declaration(system, state, earlier, number, typed)


def _going_on(waiting: Step | None) -> Declaration:
    from combat_es.engine.decide import again

    if waiting is None:
        raise Refused(
            "There is no line to give the odds of, and no exchange is waiting.",
            "Give the line as you would to `record`, without the dice.",
        )
    return again(waiting)


def _rests_on_secret() -> Refused:
    return Forbidden("These odds rest on something secret.", "Only the referee may see them.")


def _share(progress: Progress | None, number: int, parts: int) -> Progress | None:
    """Reports one of several parts, in hundredths of the whole."""
    if progress is None:
        return None
    return lambda done, total: progress(100 * (number * total + done) // (parts * total), 100)

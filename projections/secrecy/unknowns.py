"""Taking out of a step what a viewer does not know to exist: unseen fighters, secret conditions."""

from msgspec.structs import replace

from combat_es.model.data import Value
from combat_es.model.events import Happening, Resolved
from combat_es.model.lines import ActionLine
from combat_es.model.rulebook import CONDITION
from combat_es.model.step import Step
from combat_es.model.subjects import subjects_of
from projections.secrecy.secrets import Hidden, Secrets
from projections.secrecy.working import participants


def without_unknowns(step: Step, secrets: Secrets, former: dict[str, Hidden]) -> Step:
    """The step less their dice, choices and outcomes. Their effects stay.

    `former` holds the secrets that the step itself changed, as they were before it.
    """
    cast = {*filter(None, participants(step)), *subjects_of(step.line)}
    conditions = {
        (who, name)
        for who in cast
        for name in _secret_conditions(former.get(who, secrets.of(who)))
        if not _is_named(step, who, name)
    }
    if not conditions and secrets.unseen.isdisjoint(cast):
        return step

    def is_seen(*values: Value | None) -> bool:
        return not any(map(secrets.names_unseen, values))

    def is_known(scope: str) -> bool:
        return not any(f"{who} {name}" in scope for who, name in conditions)

    happenings: list[Happening] = []
    for event in step.happenings:
        if not isinstance(event, Resolved):
            if is_seen(event.who, event.scope, getattr(event, "choice", None)) and is_known(
                event.scope
            ):
                happenings.append(event)
            continue
        named = (event.who, event.whom, *event.details.values(), *(c.who for c in event.checks))
        is_shown = is_seen(*named) and (event.who, event.details.get("condition")) not in conditions
        happenings.append(event if is_shown else Resolved(event.step, "set", effects=event.effects))
    question = step.question if step.question and is_seen(step.question.who) else None
    if question and not (is_seen(question.scope) and is_known(question.scope)):
        question = replace(question, scope="")
    spare = tuple(each for each in step.spare if is_seen(each.who, each.value, each.scope))
    return replace(step, happenings=tuple(happenings), spare=spare, question=question)


def _secret_conditions(hidden: Hidden) -> set[str]:
    """The names of those that he was given in secret, by a `condition` line or by their flags."""
    given = {field for field in hidden.fields if field.startswith(CONDITION)}
    return {field.removeprefix(CONDITION) for field in given | hidden.stances_taken}


def _is_named(step: Step, who: str, name: str) -> bool:
    """Whether the step's own line names that condition of his, in the open."""
    line = step.line
    if not (isinstance(line, ActionLine) and line.action == "condition" and who in line.targets):
        return False
    return name == line.arguments.get("name")

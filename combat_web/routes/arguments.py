"""Arguments: why a step went as it did, what else might have, and putting it right."""

import re
from collections import Counter

from msgspec.structs import replace
from starlette.responses import Response

from combat_es import Changes, Refused, Step
from combat_es.api.requests import as_pairs
from combat_es.completion import arguments
from combat_es.model.state import State
from combat_es.spelling import quote
from combat_web.visits import Routes, Visit
from projections.views.comparison import Comparison
from projections.wording import comparison as words
from projections.wording.questions import asked
from projections.wording.step import gist, worded
from projections.wording.why import explanation_of

STEPS_ON_A_PAGE = 100

routes = Routes()


@routes("GET /step", queue="reports")
def why(visit: Visit) -> Response:
    why = visit.view.why(visit["step"] or "last")
    is_last = why.step.number == visit.view.seen.steps[-1].number
    dice = _dice(visit.view.seen.state, why.step.step)
    return visit.fight_page("why", why=explanation_of(why), is_last=is_last, dice=dice)


def _dice(state: State, step: Step) -> dict[str, str]:
    """A step's dice and choices as a change would give them: `damage` is `9,10`."""
    answers = [each for each in step.used if each.source != "only"]
    owners = Counter(key for key, _ in {(each.key, each.who) for each in answers})
    found: dict[str, list[str]] = {}
    for each in answers:
        owner = f"{state.name(each.who)}." if each.who and owners[each.key] > 1 else ""
        found.setdefault(f"{owner}{each.key}", []).append(state.with_names(each.value))
    return {name: ",".join(values) for name, values in found.items()}


@routes("GET /history", queue="reports")
def history(visit: Visit) -> Response:
    seen = visit.view.seen
    last = seen.position(visit["until"] or "last")
    first = max(0, last - STEPS_ON_A_PAGE + 1)
    views = visit.view.history(seen.steps[first].number, seen.steps[last].number).steps
    steps = [(told := worded(each), gist(each, told)) for each in reversed(views)]
    earlier = seen.steps[first - 1].number if first else None
    return visit.fight_page("history", steps=steps, earlier=earlier)


@routes("POST /queries")
def query(visit: Visit) -> Response:
    visit.view.query(visit["step"], visit["text"], if_digest=visit.if_digest)
    return visit.done("Your query is in the log, where the referee can see it.")


@routes("GET /whatif", queue="replays")
def whatif(visit: Visit) -> Response:
    changes, view = changes_of(visit), visit.view
    if not changes:
        raise Refused("Give a change to try.", "Edit a die, or type a change such as mod=10.")
    is_referee = view.viewer.is_referee
    shown = view.preview_amendment(changes) if is_referee else view.whatif(changes)
    return visit.fight_page(
        "whatif",
        shown=shown,
        changes=changes,
        step=visit["step"],
        pairs=[
            (pair.number, *(each and worded(each) for each in (pair.recorded, pair.replayed)))
            for pair in shown.steps[:STEPS_ON_A_PAGE]
        ],
        verdict=words.verdict(shown),
        warnings=list(words.warnings(shown)),
        is_waiting=view.seen.question is not None,
        needs=_needs(shown),
        options=_options(visit, changes),
    )


@routes("POST /amendments", queue="replays")
def amend(visit: Visit) -> Response:
    view = visit.view
    view.digest_at(visit["moment"])
    preview = view.preview_amendment(changes_of(visit))
    view.amend(preview, reason=visit["reason"], carry=bool(visit["carry"]))
    return visit.done()


@routes("POST /rulings")
def rule(visit: Visit) -> Response:
    """A ruling on options from here on, or a precedent in words."""
    digest = visit.if_digest
    given = {name: visit[name] for name in ("step", "reason") if visit[name]}
    text = quote(visit["text"], always=True) if visit["text"] else ""
    line = f"ruling {text} {as_pairs(_options(visit, changes_of(visit)) | given)}"
    visit.view.record(line, if_digest=digest, ask=True)
    return visit.done()


@routes("POST /undo")
def undo(visit: Visit) -> Response:
    visit.view.undo(if_digest=visit.if_digest)
    return visit.done()


@routes("POST /redo")
def redo(visit: Visit) -> Response:
    visit.view.redo(if_digest=visit.if_digest)
    return visit.done()


@routes("POST /rewind")
def rewind(visit: Visit) -> Response:
    visit.view.rewind(visit["step"], if_digest=visit.if_digest)
    return visit.done()


def changes_of(visit: Visit) -> Changes:
    """A form's changes. Those that were `typed` are of its `step`, unless they name another."""
    step, options = visit["step"], visit.view.seen.book.options
    typed = [
        word if ":" in (name := word.partition("=")[0]) or name in options else f"{step}:{word}"
        for word in arguments(visit["typed"])
    ]
    was = visit.prefixed("was:")
    for name, given in visit.prefixed("die:").items():
        faces = re.sub(r"(?<=\d)[\s,]+", ",", given.strip(" ,"))
        typed += [f"{step}:{name}={faces}"] * (given.strip() != was.get(name))
    replies = zip(visit.all("at"), visit.all("reply"), strict=False)
    changes = Changes(
        [*visit.all("change"), *typed],
        visit.all("drop"),
        [(step, line) for line in visit.all("instead")],
        drop_illegal=bool(visit["drop-illegal"]),
        supplied=[(int(at), reply) for at, reply in replies if at.isdecimal() and len(at) < 10],
    )
    return replace(changes, seed=visit["seed"]) if visit["seed"] else changes


def _options(visit: Visit, changes: Changes) -> dict[str, str]:
    """The options among the changes, which could be ruled from here on instead."""
    pairs = (each.partition("=") for each in changes.values)
    named = {name.rpartition(":")[2]: value for name, _, value in pairs}
    return {name: value for name, value in named.items() if name in visit.view.seen.book.options}


def _needs(shown: Comparison) -> str:
    """The die or choice that the replay stops for, if that is why it stops."""
    stop = shown.revision.stopped
    if not (stop and stop.question and stop.question.kind != "field"):
        return ""
    return asked(shown.revision.after.book, shown.state_at_stop, stop.question)

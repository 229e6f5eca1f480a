"""Which of a step's outcomes are story, and which of them came before its action."""

from collections.abc import Sequence

from combat_es.model.events import Effect, Resolved
from combat_es.model.lines import ActionLine
from combat_es.model.rulebook import ROUNDS, Rulebook
from combat_es.model.state import State, is_fighter
from combat_es.model.step import Step
from projections.story import facts, health
from projections.story.mentions import MISSES, Facts, Mention, People, mention, slots_of
from projections.story.own_phrases import own_mention

_FALL = "out"
"""The outcome, of any rule, that says no more than that a fighter is out."""


def of_step(
    book: Rulebook, state: State, step: Step, is_brief: bool
) -> tuple[list[Mention], list[Mention]]:
    """The mentions for what the start of the turn brought, and then those for the line itself."""
    line = step.line if isinstance(step.line, ActionLine) else None
    action = line.action if line and not line.who else None
    preludes = _before_payment(book, step.resolutions, line.who if line else None)
    before: list[Mention] = []
    after: list[Mention] = []
    ongoing: Resolved | None = None
    gathered = facts.of_outcomes(book, state, step, is_brief)
    for place, (resolved, (known, people)) in enumerate(gathered):
        if resolved.phrase_key == "conditions.acts":
            ongoing = resolved
            continue
        if ongoing and (place == preludes or {resolved.who, resolved.whom} - {None, ongoing.who}):
            ongoing = None
        is_prelude = bool(ongoing) or place < preludes
        if _is_upkeep(resolved, known, action, is_prelude or action in ("next", "round")):
            continue
        if action == "hurt" and is_brief and _FALL in (resolved.outcome, _next_outcome(known)):
            told = _felled(known, people)
        elif ongoing or action == "hurt":
            told = _indirect(book, state, resolved, known | {"indirect": True}, people, ongoing)
        else:
            told = _phrased(book, resolved, known, people)
        if told and not (is_brief and is_prelude and told.phrase.minor):
            (before if is_prelude else after).append(told)
    return before, after


def has_unspoken_loss(book: Rulebook, step: Step) -> bool:
    """Whether an outcome with no words did lasting harm, which other outcomes must account for."""
    return any(
        _is_lasting(book, effect) and not _is_spending(effect)
        for resolved in step.resolutions
        if (phrase := book.phrases.get(resolved.phrase_key)) and not (phrase.story or phrase.when)
        for effect in resolved.effects
    )


def _before_payment(book: Rulebook, resolutions: Sequence[Resolved], actor: str | None) -> int:
    """How many outcomes came before the actor paid for his action, in a system with turns."""
    count = 0
    for resolved in resolutions:
        for effect in resolved.effects:
            entry = book.field(effect.field) if effect.who == actor else None
            if entry and entry.board == "due" and int(effect.new or 0) < int(effect.old or 0):
                return count
        count += bool(resolved.outcome)
    return 0


def _is_upkeep(resolved: Resolved, known: Facts, action: str | None, is_prelude: bool) -> bool:
    """Whether it only follows from a condition that the reader was told of."""
    if resolved.phrase_key == "conditions.ended" and action != "condition":
        return any(
            effect.field.startswith(ROUNDS) and effect.old == 1 for effect in resolved.effects
        )
    is_shaking_off = is_prelude or known.get("next") == "conditions.ended"
    return resolved.rule == "unable" or (resolved.rule == "called-test" and is_shaking_off)


def _phrased(book: Rulebook, resolved: Resolved, known: Facts, people: People) -> Mention | None:
    if not (phrase := book.phrases.get(resolved.phrase_key)):
        return None
    # A number that the viewer may not see is the only sign of harm to a hidden fighter.
    is_veiled = not slots_of(phrase.plain) <= {*known, "who", "whom", "their"}
    leaves_mark = not phrase.minor and any(_is_mark(book, effect) for effect in resolved.effects)
    matters = resolved.outcome not in MISSES and (
        leaves_mark
        or known["down"] is True
        or "unit" in known
        or (is_veiled and resolved.whom is not None)
    )
    return mention(resolved.phrase_key, phrase, known, people, matters=matters)


def _next_outcome(known: Facts) -> str:
    return str(known.get("next", "")).rpartition(".")[2]


def _felled(known: Facts, people: People) -> Mention | None:
    """Of the harm that puts a fighter out, only the fall is told."""
    if "fallen" not in known:
        return None
    facts = {"caused": "by" in people, "down": True}
    return own_mention("felled", facts, {**people, "whom": (str(known["fallen"]),)}, matters=True)


def _indirect(
    book: Rulebook,
    state: State,
    resolved: Resolved,
    known: Facts,
    people: People,
    ongoing: Resolved | None,
) -> Mention | None:
    """Harm from no blow, for which a system's talk of hits would be wrong."""
    told = _phrased(book, resolved, known, people)
    hurt = next(health.hurts(book, state, resolved), None)
    if hurt and hurt.lost > 0 and resolved.whom and not known["down"]:
        cause: Facts = {"caused": "by" in people and not ongoing, "tally": hurt.left is None}
        if ongoing:
            name = ongoing.details.get("condition", "")
            is_state = ongoing.details.get("adjective") and not cause["tally"]
            cause = {"condition": name, "ongoing": bool(is_state)}
        amount: Facts = {"lost": hurt.lost, "unit": hurt.unit}
        return own_mention("hurt", {**cause, **amount}, people, matters=True)
    if told and told.phrase.contrary and not told.matters and resolved.whom:
        return None if ongoing else own_mention("unhurt", {}, people)
    return told


def _is_mark(book: Rulebook, effect: Effect) -> bool:
    """Whether an effect is one that a reader must hear of."""
    entry = book.field(effect.field) if is_fighter(effect.who) else None
    if entry and entry.board == "condition" and isinstance(effect.new, bool):
        return effect.new != entry.default
    return effect.field == "out" or _is_lasting(book, effect)


def _is_lasting(book: Rulebook, effect: Effect) -> bool:
    entry = book.field(effect.field) if is_fighter(effect.who) else None
    return entry is not None and entry.role == "lasting" and entry.board != ""


def _is_spending(effect: Effect) -> bool:
    """Whether it takes from a store, such as ammunition."""
    return isinstance(effect.old, int) and isinstance(effect.new, int) and effect.new < effect.old

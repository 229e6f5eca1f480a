"""What there is to tell of the lines that are not actions, and of who comes and goes in any."""

import re
from collections.abc import Iterator

from combat_es.model import lines
from combat_es.model.events import Effect
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State, is_fighter
from combat_es.model.step import Step
from combat_es.model.unseen import is_unseen
from combat_es.spelling import folded
from projections.story import fallback
from projections.story.beats import Beat
from projections.story.fates import named_fate
from projections.story.mentions import Facts, Mention
from projections.story.names import sides_of
from projections.story.own_phrases import own_mention
from projections.story.sentences import closed
from projections.wording import phrases

MOST_ALLIES = 2
_MECHANICAL = re.compile(
    r"\b(hit|attack|damage|init|initiative|crit|healing|(dis)?adv(antage)?)\b", re.IGNORECASE
)
"""In a roll's reason, a sign that the next line will say what came of it."""


def arrival(book: Rulebook, state: State, line: lines.AddLine) -> Iterator[Mention]:
    newcomers = {recruit.id: is_unseen(book, state, recruit.id) for recruit in line.recruits}
    if hidden := tuple(who for who, is_hidden in newcomers.items() if is_hidden):
        yield own_mention("hid", {"new": True}, {"who": hidden})
    if seen := tuple(who for who, is_hidden in newcomers.items() if not is_hidden):
        allies = _few_allies(state, seen)
        people = {"who": seen, "allies": allies}
        yield own_mention("joined", {"new": True, "allied": bool(allies)}, people, matters=True)


def _few_allies(state: State, newcomers: tuple[str, ...]) -> tuple[str, ...]:
    """Those standing on the newcomers' side, unless they are too many to name."""
    sides = sides_of(state, newcomers)
    allies: list[str] = []
    for who, fields in state.fields.items() if len(sides) == 1 else ():
        is_there = not (fields.get("out") or fields.get("unseen") or who in newcomers)
        if is_there and folded(str(fields.get("side", ""))) in sides:
            allies.append(who)
            if len(allies) > MOST_ALLIES:
                return ()
    return tuple(allies)


def entrances(book: Rulebook, state: State, step: Step) -> Iterator[Mention]:
    """Those who come into sight or pass out of it. For players, no `add` line brings them."""
    if isinstance(step.line, lines.AddLine | lines.FightLine | lines.RemoveLine):
        return
    shown: list[str] = []
    hidden: list[str] = []
    for effect in step.effects:
        was, now = _is_absent(effect, effect.old), _is_absent(effect, effect.new)
        is_mere_field = effect.field == "unseen" and now and not is_unseen(book, state, effect.who)
        if was != now and not is_mere_field and not state.get(effect.who, "out"):
            (hidden if now else shown).append(effect.who)
    for key, fighters in (("appeared", shown), ("vanished", hidden)):
        if fighters:
            people = {"who": tuple(dict.fromkeys(fighters))}
            yield own_mention(key, {"new": True}, people, matters=key == "appeared")


def _is_absent(effect: Effect, value: object) -> bool:
    if effect.field == "name":
        return value is None and is_fighter(effect.who)
    return effect.field in ("unseen", "removed") and value is True


def departure(step: Step, line: lines.RemoveLine) -> Iterator[Mention]:
    """Those who are removed while they still stand. Clearing away the fallen is not story."""
    if walking := tuple(e.who for e in step.effects if e.field == "out" and e.who in line.fighters):
        yield own_mention(named_fate(line.reason) or "left", {}, {"who": walking}, matters=True)


def update(book: Rulebook, state: State, beat: Beat, line: lines.SetLine) -> Iterator[Mention]:
    """What a `set` did to anyone's health, state or name. A change of profile is not story."""
    for hurt in beat.hurts:
        amount: Facts = {"lost": abs(hurt.lost), "unit": hurt.unit, "tally": hurt.left is None}
        key = "hurt" if hurt.lost > 0 else "healed"
        yield own_mention(key, amount, {"whom": (hurt.who,)}, matters=True)
    edited = {edit.field for edit in line.edits}
    for effect in beat.step.net_effects:
        entry, people = book.field(effect.field), {"who": (effect.who,)}
        if effect.field not in edited or effect.field in ("unseen", "auto"):
            continue
        if effect.field == "out" and bool(effect.old) != bool(effect.new):
            key = (named_fate(line.reason) or "out") if effect.new else "back"
            yield own_mention(key, {}, people, matters=True)
        elif effect.field == "name" and effect.old and effect.new:
            yield own_mention("renamed", {"old": effect.old, "new": effect.new}, {})
        elif effect.field == "side" and effect.old and effect.new:
            yield own_mention("changed-sides", {}, people, matters=True)
        elif _is_state(effect) and (not entry or entry.board == "condition"):
            named = {"state": fallback.spaced(effect.field)}
            yield own_mention("became" if effect.new else "ceased", named, people)


def _is_state(effect: Effect) -> bool:
    """Whether it turns on or off a flag that can follow "was", as `can-rally` cannot."""
    is_flag = any(value is True for value in (effect.old, effect.new))
    return is_flag and not effect.field.startswith(("can-", "has-"))


def loose_roll(step: Step, line: lines.RollLine, is_brief: bool) -> Iterator[Mention]:
    """A `roll` line, if its reason is worth telling: "climb the cart" is, and "to hit" is not."""
    totals = (each.details["total"] for each in step.resolutions if "total" in each.details)
    is_story = line.reason and not _MECHANICAL.search(line.reason)
    if (total := next(totals, None)) is not None and (is_story or not is_brief):
        people = {"who": (line.who,)} if line.who else {}
        yield own_mention("rolled", {"total": total, "nobody": not line.who}, people)


def ruling(book: Rulebook, line: lines.RulingLine) -> str:
    """A ruling as a sentence. Empty if it only sets how the program behaves, as `dice` does."""
    if rule := line.rule:
        if line.off:
            return closed(f'The referee withdrew "{rule.text}"', [line.reason])
        effects = (f"{by:+} {fallback.spaced(name)}" for name, by in rule.modifiers.items())
        return closed(rule.text.rstrip(".") if line.reason else rule.text, [*effects, line.reason])
    options = {
        name: value
        for name, value in line.options.items()
        if not (name in book.options and book.options[name].housekeeping)
    }
    if options and line.reason:
        return closed(line.reason.rstrip("."), [phrases.pairs(options)])
    return closed(f"From here on, {phrases.pairs(options)}") if options else ""

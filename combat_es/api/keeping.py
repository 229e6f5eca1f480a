"""`keep=`: taking fighters from one fight to the next."""

from collections.abc import Iterator

from msgspec import Struct

from combat_es.errors import Refused
from combat_es.language.writer import condition_line
from combat_es.model.chronicle import Chronicle
from combat_es.model.conditions import lasting_conditions
from combat_es.model.data import Value
from combat_es.model.kept import KEPT, lasting_fields
from combat_es.model.lines import ActionLine, Recruit, SetLine, hidden_profiles
from combat_es.model.rulebook import CONDITION
from combat_es.model.state import IDENTITY, State, adding_step, fighter_id
from combat_es.spelling import exact, find, quote


class Kept(Struct, frozen=True):
    """A kept fighter, as the players know him.

    `lines` follow the `fight` line. They give him his conditions, and any secret name or side.
    """

    recruit: Recruit
    lines: list[str]


def kept_fighters(keep: str | None, earlier: Chronicle | None) -> Iterator[Kept]:
    """The fighters of the sides named, with their profiles and what lasts of their state."""
    if keep is None:
        return
    if earlier is None:
        raise Refused("keep= needs from=.", 'Write it like: from="The road" keep=party')
    state, names = earlier.state, earlier.state.names
    side_of = {who: state.side_key(who) for who in names}
    groups = names | {side: str(state.get(who, "side")) for who, side in side_of.items()}
    sides = {side: groups[side] for side in side_of.values()}
    parts = [keep] if exact(keep, groups) else keep.split(",")
    wanted = {
        exact(part, sides) or exact(part, names) or find(part, sides, "side") for part in parts
    }
    secret = {who for step in earlier.steps for who in hidden_profiles(step.line)}
    sets = [step.line for step in earlier.steps if isinstance(step.line, SetLine)]
    secret |= {who for line in sets if line.secret for who in line.fighters}
    secret |= set(_changed_in_secret(earlier))
    kept = (who for who in names if who in wanted or side_of[who] in wanted)
    for position, who in enumerate(kept):
        known = _known_as(earlier, sets, who)
        truth = {f: v for f, v in state.fields[who].items() if known.get(f, v) != v}
        name = str(known.pop("name"))
        fields = dict(lasting_fields(earlier.book, state, who)) | known
        lines = list(condition_lines(earlier, state, who, name).values())
        if truth:
            pairs = " ".join(f"{field}={quote(str(value))}" for field, value in truth.items())
            lines.append(f"set {quote(name, always=True)} {pairs} secret=yes")
        yield Kept(Recruit(fighter_id(0, position), name, fields, who in secret), lines)


def condition_lines(fight: Chronicle, state: State, who: str, name: str) -> dict[str, str]:
    """The lines that give a fighter his lasting conditions again, by the name of each."""
    secret = {
        effect.field
        for step in fight.steps
        if step.line.secret and not getattr(step.line, "who", None)
        for effect in step.effects
        if effect.who == who
    }
    return {
        terms.name: f"{condition_line(name, terms)} reason={KEPT}"
        + " secret=yes" * (CONDITION + terms.name in secret)
        for terms in lasting_conditions(fight.book, state, who)
    }


def _changed_in_secret(fight: Chronicle) -> Iterator[str]:
    """Those to whom a secret `hurt`, `heal`, `test` or `condition` did something that lasts."""
    for step in fight.steps:
        if isinstance(line := step.line, ActionLine) and line.secret and not line.who:
            for effect in step.effects:
                entry = fight.book.field(effect.field)
                lasts = entry is None or entry.role in ("profile", "lasting")
                if lasts and effect.who in line.targets and effect.field != "out":
                    yield effect.who


def _known_as(fight: Chronicle, sets: list[SetLine], who: str) -> dict[str, Value]:
    """His name, side and pronouns, as they were last given in the open."""
    adding = fight.steps[fight.position(adding_step(who))]
    given = {effect.field: effect.new for effect in adding.effects if effect.who == who}
    for line in sets:
        if who in line.fighters and not line.secret:
            given |= {edit.field: edit.value for edit in line.edits}
    return {field: value for field in IDENTITY if (value := given.get(field))}

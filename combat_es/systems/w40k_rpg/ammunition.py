"""Whether a gun is ready to fire, and what firing it spends."""

from collections.abc import Sequence
from math import prod

from combat_es.errors import Refused
from combat_es.kit import ACT, Clock, Rule
from combat_es.systems.w40k_rpg.fighter import Character, Rpg
from combat_es.systems.w40k_rpg.weapons import Attack, effects

AMMUNITION = Rule(
    "ammunition",
    "A gun with a `clip` spends one shot, or a burst's whole rate, hit or miss. What is left "
    "caps the rate. Clearing a jam loses the clip.",
    "base",
)
RESTING = Rule(
    "resting", "A gun that recharges or has overheated cannot fire in the next round.", "base"
)


def _unready(table: Rpg, who: Character) -> Refused | None:
    """The refusal for a gun that is empty, or is recharging or cooling; None if it can fire."""
    if who.clip == 0 and who.is_thrown:
        return AMMUNITION.refuses(f"{who} has none left to throw.", "Use another with with=.")
    if who.clip == 0:
        hint = "`reload` it, or use another with with=."
        return AMMUNITION.refuses(f"{who}'s gun is empty.", hint)
    if who.fires_in and who.fires_in > (Clock(table.draft).round or 0):
        hint = "Use another with with=, or do something else."
        return RESTING.refuses(f"{who}'s gun cannot fire again until round {who.fires_in}.", hint)
    return None


def check_loaded(table: Rpg, who: Character) -> None:
    if refusal := _unready(table, who):
        raise refusal


def can_fire(table: Rpg, who: Character) -> bool:
    """Whether he can take a shot that a rule offers him out of turn."""
    return not (
        table.forbidding(who, ACT) or table.forbidding(who, "shoot") or _unready(table, who)
    )


def rest(table: Rpg, who: Character) -> None:
    who.fires_in = (Clock(table.draft).round or 0) + 2


def spend(table: Rpg, attack: Attack) -> Attack:
    """Spend the attack's ammunition, and return it with the rate that the clip allows."""
    who, done = attack.who, [does for _, does in effects(table, attack)]
    if any(does.rests for does in done):
        rest(table, who)
        table.resolve(RESTING, "", who)
    if (clip := who.clip) is None:
        return attack
    each = prod(does.ammunition for does in done)
    shots = min(clip, attack.rate * each)
    who.clip = clip - shots
    outcome = "thrown" if who.is_thrown else "spent" if who.clip else "emptied"
    table.resolve(AMMUNITION, outcome, who, shots=shots, left=who.clip)
    return attack._replace(rate=max(1, shots // each))


def note_clip_sizes(table: Rpg, who: Character, fields: Sequence[str]) -> None:
    """Take a clip that was given as full, unless its size is known to be larger."""
    for name in fields:
        if name.rpartition(".")[2] == "clip" and f"{name}-size" not in fields:
            clip, size = (table.draft.get(who.id, each) for each in (name, f"{name}-size"))
            if clip and int(clip) > int(size or 0):
                table.draft.put(who.id, f"{name}-size", clip)
                table.resolve(AMMUNITION, "", who)

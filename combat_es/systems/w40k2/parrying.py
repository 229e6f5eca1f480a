"""Parries: making the opponent roll a die again."""

from combat_es.kit import D6, Faces, Key, Rule
from combat_es.systems.w40k2.model import Model, W40k

PARRIES = Rule("parry", "A parry makes the opponent roll one attack die again.")
CANCELLING = Rule(
    "parries-cancel",
    "Opposing parries cancel one for one. Those left are optional.",
    "base",
)
ONCE_A_DIE = Rule("one-parry-a-die", "No attack die is rerolled twice.", "unchecked")

PARRY = Key(
    "parry",
    "which opposing die to parry, by its face",
    choices=("6", "5", "4", "3", "2", "1", "highest", "none"),
    compared=("highest", "none"),
)
REROLL = Key("reroll", "the parried die", sides=6)


def parries_left(table: W40k, model: Model, opponent: Model) -> tuple[int, int]:
    """Each one's parries, once they have cancelled out. One who is breaking off has none."""
    own, opposing = (0 if each.breaking_off else each.parries for each in (model, opponent))
    if cancelled := min(own, opposing):
        table.resolve(CANCELLING, "cancelled", model, opponent, parries=cancelled)
    return own - cancelled, opposing - cancelled


def parry(table: W40k, parrier: Model, opponent: Model, faces: Faces, parries: int) -> Faces:
    """The opponent's dice once the parrier has finished with them. `faces` run from high to low."""
    untouched, rerolled = list(faces), []
    for number in range(1, min(parries, len(faces)) + 1):
        with table.scope(f"parry {number}" if number > 1 else ""):
            choice = table.choose(parrier, PARRY, _choices(table, untouched), PARRIES)
            if choice == "none":
                break
            old = untouched[0] if choice == "highest" else int(choice)
            new = table.roll(opponent, REROLL, D6, sum)
        untouched.remove(old)
        rerolled.append(new)
        outcome = "lower" if new < old else "higher" if new > old else "same"
        table.resolve(PARRIES, outcome, parrier, opponent, old=old, new=new)
    return (*untouched, *rerolled)


def _choices(table: W40k, untouched: list[int]) -> tuple[str, ...]:
    faces = list(dict.fromkeys(untouched))
    if len(faces) > 1 and table.options.parry_die == "highest":
        del faces[1:]
    return (*map(str, faces), "highest", "none")

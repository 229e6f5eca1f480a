"""Being pinned by fire, and getting over it."""

from combat_es.kit import Key, Modifier, Rule, Term, Trait, stage
from combat_es.systems.w40k_rpg import sums
from combat_es.systems.w40k_rpg.checks import passes, to_pass
from combat_es.systems.w40k_rpg.conditions import MOVES
from combat_es.systems.w40k_rpg.fighter import Character, Rpg
from combat_es.systems.w40k_rpg.places import engaged_with

PINNED = Rule(
    "pinning",
    "Fire pins one who fails a Willpower test. The pinned have one half action, and shoot at -20.",
    "base",
)
STAYS_PUT = Rule("pinned-in-place", "The pinned take no action that changes their ranges.")
RECOVERY = Rule(
    "unpinning",
    "The pinned test Willpower as their turn ends, at +30 if not shot at since the last. "
    "Being engaged ends pinning at once. "
    "A turn lost to surprise has the test only with book=full.",
    "base",
)

PINNING = Key("pinning", "Willpower against pinning", sides=100)


@stage
def risk_pinning(table: Rpg, fighter: Character, modifier: Term | None) -> None:
    fighter.shot_at = True
    if fighter.out or fighter.pinned or engaged_with(table, fighter):
        table.resolve(PINNED)
        return
    will = PINNED.term("WP", fighter.wp, fighter)
    needed = to_pass(table, sums.PINNING, fighter, None, will, modifier, label="to press on")
    fighter.pinned = not passes(table, fighter, PINNING, needed)
    table.resolve(PINNED, "pinned" if fighter.pinned else "steady", fighter)


def _try_to_recover(table: Rpg, fighter: Character) -> None:
    # Not `table.asks`: a typed `pinning=` may be meant for the action that passes over him.
    if fighter.surprised and table.options.book != "full":
        return
    will = RECOVERY.term("WP", fighter.wp, fighter)
    lull = RECOVERY.when(not fighter.shot_at, "not shot at", 30)
    needed = to_pass(table, sums.PINNING, fighter, None, will, lull, label="to recover")
    fighter.pinned = not passes(table, fighter, PINNING, needed)
    table.resolve(RECOVERY, "failed" if fighter.pinned else "recovered", fighter)


BEING_PINNED = Trait(
    "pinned",
    "Cannot move, has one half action, and tests Willpower to recover as each turn ends",
    "base",
    modifiers=[Modifier(sums.TO_HIT, -20, only="shot", rule=PINNED)],
    forbids=MOVES,
    refusal=("{who} is pinned, and cannot move.", "`shoot`, `take-cover` or `pass` instead."),
    at_turn_end=_try_to_recover,
    rule=STAYS_PUT,
)


def end_of_fire(table: Rpg, fighter: Character) -> None:
    """As a fighter's turn ends, forget the shots at him since the last."""
    fighter.shot_at = False
    table.resolve(RECOVERY, "", fighter)


def free_the_engaged(table: Rpg) -> None:
    for fighter in table.standing:
        if fighter.pinned and engaged_with(table, fighter):
            fighter.pinned = False
            table.resolve(RECOVERY, "engaged", fighter)

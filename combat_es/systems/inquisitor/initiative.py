"""The initiative: rolling for it, holding it and losing it."""

from combat_es.kit import D100, FORCE_HINT, Faces, Key, Rule, Sum, Target, Term, stage
from combat_es.kit.gathering import negated
from combat_es.systems.inquisitor import sums
from combat_es.systems.inquisitor.fighter import Character, Inquisitor
from combat_es.systems.inquisitor.modifiers import for_reach

INITIATIVE = Rule(
    "initiative", "Both fighters add a d100 to their WS, and the higher total takes the initiative."
)
TIES = Rule("initiative-tie", "Equal totals are rolled again, or go to one of the two.", "reading")
HOLDING = Rule(
    "holding-initiative",
    "One fighter holds the initiative, and may strike further blows. It is lost when any turn "
    "begins, when it is rolled for again, or to a riposte.",
    "reading",
)

INIT = Key("init", "the initiative", sides=100)


@stage
def initiator_wins(
    table: Inquisitor, initiator: Character, target: Character, mod: Term | None
) -> bool:
    his, theirs = _skill(table, initiator, target).plus(mod), _skill(table, target, initiator)
    if abs(his.total - theirs.total) < D100.sides:
        return table.until_decided(_contest, initiator, his, target, theirs)
    won = his.total > theirs.total
    winner, loser = (initiator, target) if won else (target, initiator)
    table.resolve(INITIATIVE, "certain", winner, loser, his, theirs)
    return won


def _skill(table: Inquisitor, who: Character, opponent: Character) -> Sum:
    reach = for_reach(who, opponent)
    reach = reach if reach and table.options.initiative_modifiers else None
    return table.gather(sums.INITIATIVE, who, opponent, INITIATIVE.term("WS", who.ws, who), reach)


def _contest(
    table: Inquisitor, initiator: Character, his: Sum, target: Character, theirs: Sum
) -> bool | None:
    """Whether the initiator wins, or None to roll again."""
    die = INITIATIVE.die(INIT, "d100", table.roll(initiator, INIT, D100, sum))
    total = Sum.of("initiative", die, *his.terms)
    table.resolve(INITIATIVE, "rolled", initiator, None, total, initiative=total.total)

    # The second roll is read only as above, level with or below the first total.
    level = total.total - theirs.total
    needed = Sum.of(
        "to take the initiative",
        INITIATIVE.term("opponent's initiative", total.total, initiator),
        INITIATIVE.term("to beat it", 1),
        *negated(theirs.terms),
    )

    def higher(faces: Faces) -> str:
        return "neither" if faces[0] == level else "defender" if faces[0] > level else "initiator"

    rule, winner = INITIATIVE, table.roll(target, INIT, D100, higher, Target(needed, over=True))
    if winner == "neither":
        rule, winner = TIES, table.options.initiative_tie
    if winner == "reroll":
        table.resolve(TIES, "again", initiator, target)
        return None
    won = winner == "initiator"
    table.resolve(rule, "won", initiator if won else target, target if won else initiator)
    return won


def take(table: Inquisitor, who: Character, opponent: Character | None) -> None:
    lapse(table, but_for=who)
    who.has_initiative, who.has_struck = True, False
    who.initiative_over = opponent.id if opponent else None
    table.resolve(HOLDING, "", who)


def lapse(table: Inquisitor, but_for: Character | None = None) -> None:
    """Whoever holds the initiative loses it."""
    for fighter in table.fighters:
        if fighter is not but_for:
            fighter.has_initiative = fighter.has_struck = False
            fighter.initiative_over = None
    table.resolve(HOLDING)


def after_blow(table: Inquisitor, who: Character) -> None:
    if who.has_initiative:
        who.has_struck = True
        if not who.feinted and not table.options.keep_initiative:
            lapse(table)
        table.resolve(HOLDING, "", who)


def check_holds(table: Inquisitor, who: Character, target: Character) -> None:
    """Refuse a further blow by one who must first roll for the initiative."""
    if not who.has_initiative:
        problem = f"{who} does not hold the initiative."
    elif who.has_struck and who.feinted != target.id and not table.options.keep_initiative:
        problem = "With keep-initiative=no, each blow needs a new roll for the initiative."
    elif who.initiative_over not in (None, target.id) and table.options.initiative_over != "anyone":
        problem = f"{who} holds the initiative, but not over {target}."
    else:
        return
    raise HOLDING.refuses(
        problem, f"Roll for it with `{who.typed} initiate {target.typed}`. {FORCE_HINT}"
    )

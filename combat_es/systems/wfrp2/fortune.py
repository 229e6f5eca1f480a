"""What a fortune point buys, besides a reroll."""

from combat_es.kit import D10, FORCE_HINT, Act, Action, Argument, OneOf, Sum
from combat_es.kit.turns import HALF, INIT, TurnClock
from combat_es.systems.wfrp2.fighter import Character, Wfrp

BUY = Argument("buy", OneOf("half-action", "parry", "dodge", "initiative"), "What the point is for")


@Action(
    "fortune",
    "Spends a fortune point on one more half action, parry or dodge, or on a d10 more initiative.",
    "base",
    cost="none",
    keys=[INIT],
    arguments=[BUY],
)
def fortune(table: Wfrp, act: Act[Character]) -> None:
    who, bought = act.who, act[BUY]
    if not who.fortune and not act.forced:
        raise fortune.rule.refuses(f"{who} has no fortune points left.", FORCE_HINT)
    who.fortune = max(0, who.fortune - 1)
    match bought:
        case "half-action":
            _buy_half_action(table, who)
        case "parry":
            who.bought_parries += 1
        case "dodge":
            if "dodge-blow" not in who.skills:
                raise fortune.rule.refuses(
                    f"{who} cannot dodge without dodge-blow.",
                    f"Buy a parry, or `set {who.typed} skills=dodge-blow`.",
                )
            who.bought_dodges += 1
        case _:
            _buy_initiative(table, who)
            return
    table.resolve(fortune.rule, "bought", who, what=bought.replace("-", " "))


def _buy_half_action(table: Wfrp, who: Character) -> None:
    """Add a half action to the fighter's turn, or to the next if another has begun since."""
    if TurnClock(table.draft).acting == who.id and not who.delayed:
        who.half_actions += HALF
    else:
        who.bought_halves += HALF


def _buy_initiative(table: Wfrp, who: Character) -> None:
    if who.initiative is None:
        raise fortune.rule.refuses(f"{who} has no initiative yet.", "Type `start` first.")
    die = fortune.rule.die(INIT, D10, table.roll(who, INIT, D10, sum), who)
    total = Sum.of("initiative", fortune.rule.term("initiative", who.initiative, who), die)
    who.initiative = total.total
    table.resolve(fortune.rule, "initiative", who, None, total, initiative=total.total)

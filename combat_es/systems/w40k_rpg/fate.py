"""What a fate point buys, besides a reroll."""

from combat_es.kit import FORCE_HINT, Act, Action, Argument, OneOf, Sum, conditions
from combat_es.kit.common_actions import HEALED
from combat_es.kit.turns import INITIATIVE_SUM
from combat_es.systems.w40k_rpg.fighter import Character, Rpg
from combat_es.systems.w40k_rpg.turn import agility_bonus

BUY = Argument(
    "buy", OneOf("bonus", "wounds", "unstun", "fatigue", "initiative"), "What the point is for"
)


@Action(
    "fate",
    "Spends a fate point, at any time: on +10 to the next test, `fate-heals` wounds, an end to "
    "being stunned, an end to fatigue, or a 10 for initiative.",
    "base",
    cost="none",
    keys=[HEALED],
    arguments=[BUY],
)
def fate(table: Rpg, act: Act[Character]) -> None:
    who, bought, rule = act.who, act[BUY], fate.rule
    act.refuse_mod()
    if not who.fate and not act.forced:
        raise rule.refuses(f"{who} has no fate points left.", FORCE_HINT)
    if reason := _why_needless(who, bought):
        raise rule.refuses(f"{who} {reason}.", "Keep the point for later.")
    who.fate = max(0, (who.fate or 0) - 1)
    table.resolve(rule, "spent", who, left=who.fate)
    match bought:
        case "bonus":
            who.fated = True
            table.resolve(rule, "bonus", who)
        case "wounds":
            healed = table.total(who, HEALED, table.options.fate_heals, rule)
            table.system.harm.heal(table, who, Sum("healing", tuple(healed)))
        case "unstun":
            conditions.end(table, who, "stunned")
        case "fatigue":
            who.fatigue = who.fatigue - 1 if table.options.fate_rests == "one" else 0
            table.resolve(rule, "rested", who, fatigue=who.fatigue)
        case _:
            ten = rule.term("fate point", 10)
            total = table.gather(INITIATIVE_SUM, who, None, ten, *agility_bonus(who))
            who.initiative = total.total
            table.resolve(rule, "initiative", who, None, total, initiative=total.total)


def _why_needless(who: Character, bought: str) -> str:
    match bought:
        case "bonus" if who.fated:
            return "already has +10 on the next test"
        case "wounds" if who.wounds >= who.w:
            return "has lost no wounds"
        case "unstun" if not who.stunned:
            return "is not stunned"
        case "fatigue" if not who.fatigue:
            return "has no fatigue"
    return ""

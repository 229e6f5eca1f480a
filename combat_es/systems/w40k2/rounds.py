"""Rounds of combat, and who has fought whom in them."""

from combat_es.kit import FORCE_HINT, Act, Action, Clock, Rule
from combat_es.spelling import quote
from combat_es.systems.w40k2.model import Model, W40k

ONCE_A_ROUND = Rule(
    "once-a-round", "The same pair of models has only one fight in a round.", "reading"
)


def this_round(table: W40k) -> int:
    return Clock(table.draft).round or 1


def settle(table: W40k) -> None:
    """A fight opens in its first round."""
    Clock(table.draft).round = this_round(table)


@Action("round", "Begins the next round of combat.", by="fight")
def next_round(table: W40k, act: Act[Model]) -> None:
    Clock(table.draft).round = this_round(table) + 1
    untested = dict.fromkeys(
        each.squad for each in table.standing if each.awaiting_test and not each.broken
    )
    for model in table.fighters:
        model.fought, model.breaking_off, model.awaiting_test = (), False, False
    table.resolve(next_round.rule)
    for squad in filter(None, untested):
        message = f"{squad} took no break test. To take it now: test {quote(squad)} ld"
        table.warn(next_round.rule, message)
    for model in table.standing:
        if not model.can_rally:
            model.can_rally = True
            table.resolve(next_round.rule, "may-rally", model)


def check_not_fought(model: Model, opponent: Model) -> None:
    if opponent.id in model.fought:
        raise ONCE_A_ROUND.refuses(
            f"{model} and {opponent} have already fought this round.",
            f"Type `round` to begin the next. {FORCE_HINT}",
        )


def note_fight(table: W40k, model: Model, opponent: Model) -> None:
    model.fought += (opponent.id,)
    opponent.fought += (model.id,)
    touch(table, model, opponent)
    table.resolve(ONCE_A_ROUND)


def touch(table: W40k, model: Model, opponent: Model) -> None:
    model.touched[opponent] = opponent.touched[model] = this_round(table)


def leave_contact(table: W40k, model: Model) -> None:
    for other in table.fighters:
        model.touched[other] = other.touched[model] = None


def in_contact(table: W40k, model: Model) -> list[Model]:
    """Those still standing whom the model met this round or last, and has not parted from."""
    since = max(1, this_round(table) - 1)
    return [other for other in table.standing if model.touched[other] >= since]

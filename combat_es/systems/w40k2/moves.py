"""The moves that end a combat: following up and falling back."""

from combat_es.errors import listed
from combat_es.kit import FORCE_HINT, Act, Action, Dice, Key, Sum
from combat_es.systems.w40k2 import rounds
from combat_es.systems.w40k2.model import Model, W40k
from combat_es.systems.w40k2.morale import are_squadmates

DISTANCE = Key("distance", "inches to fall back", sides=6)

FOLLOW_UP_INCHES = 2
FALL_BACK_DICE = Dice(2, 6)


@Action(
    "follow-up",
    "A model with no opponent left moves 2 inches, ignoring obstacles. If it reaches a new enemy "
    "they fight next round, and it is no charge.",
    targets="optional",
)
def follow_up(table: W40k, act: Act[Model]) -> None:
    model, enemy = act.who, act.target if act.targets else None
    if not act.forced:
        _check_may_follow_up(table, model, enemy)
    model.moved = FOLLOW_UP_INCHES
    model.followed_in = rounds.this_round(table)
    model.followed_into = enemy.id if enemy else None
    if enemy:
        rounds.touch(table, model, enemy)
    outcome = "engages" if enemy else "moves"
    table.resolve(follow_up.rule, outcome, model, enemy, inches=FOLLOW_UP_INCHES)


def _check_may_follow_up(table: W40k, model: Model, enemy: Model | None) -> None:
    if model.followed_in == rounds.this_round(table):
        fault, cure = f"{model} has already followed up this round.", "Type `round` to go on."
    elif opponents := rounds.in_contact(table, model):
        fault = f"{model} is still fighting {listed(opponents, 'and')}."
        cure = "Follow up once no opponent is left."
    elif model.breaking_off or not model.can_rally:
        fault, cure = f"{model} broke off this round.", "The move for that is `fall-back`."
    elif enemy and not model.is_enemy_of(enemy):
        fault, cure = f"{enemy} is on {model}'s side.", "Name an enemy, or nobody."
    else:
        return
    raise follow_up.rule.refuses(fault, f"{cure} {FORCE_HINT}")


def check_after_follow_up(table: W40k, attacker: Model, target: Model, charges: bool) -> None:
    this_round = rounds.this_round(table)
    for model, enemy in ((attacker, target), (target, attacker)):
        if (model.followed_into, model.followed_in) == (enemy.id, this_round):
            raise follow_up.rule.refuses(
                f"{model} has only just followed up into {enemy}, so they fight next round.",
                f"Type `round` first. {FORCE_HINT}",
            )
    if charges and (attacker.followed_into, attacker.followed_in) == (target.id, this_round - 1):
        raise follow_up.rule.refuses(
            f"{attacker} followed up into {target}, which is no charge.",
            f"Record a plain `attack`. {FORCE_HINT}",
        )


@Action(
    "fall-back",
    "Those who broke off and lived, and their squadmates, run 2d6 inches, as may a broken squad. "
    "They count as broken, with no rally until next round. A model with no squad goes alone.",
    by="squad",
    keys=[DISTANCE],
)
def fall_back(table: W40k, act: Act[Model]) -> None:
    squad = [model for model in table.standing if are_squadmates(model, act.who)]
    leaving = [model for model in squad if model.breaking_off]
    may_flee = any(model.broken and model.can_rally for model in squad)
    if not (leaving or may_flee or act.forced):
        nobody = f"Nobody in {act.who.squad} has" if act.who.squad else f"{act.who} has not"
        raise fall_back.rule.refuses(
            f"{nobody} broken off this round, or not since falling back.",
            f"Record NAME break-off TARGET first. {FORCE_HINT}",
        )
    rolled = table.roll(act.who, DISTANCE, FALL_BACK_DICE, sum)
    die = fall_back.rule.die(DISTANCE, FALL_BACK_DICE, rolled)
    inches = Sum.of("inches", die, act.mod).at_least(0, fall_back.rule.id)
    # Those who have already fallen back this round do not run a second time.
    following = [model for model in squad if model.can_rally and not model.breaking_off]
    for model in leaving + following or squad:
        model.moved = inches.total
        model.breaking_off, model.broken, model.can_rally = False, True, False
        rounds.leave_contact(table, model)
        table.resolve(fall_back.rule, "flees", model, None, inches, inches=inches.total)

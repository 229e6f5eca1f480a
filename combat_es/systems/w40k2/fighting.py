"""A fight between two models, from the declaration to the hits."""

from combat_es.kit import (
    FIGHTER,
    FLAG,
    Act,
    Action,
    Argument,
    Modifier,
    Rule,
    Sum,
    Term,
    Trait,
    stage,
)
from combat_es.systems.w40k2 import moves, rounds, sums
from combat_es.systems.w40k2.model import Model, W40k
from combat_es.systems.w40k2.parrying import PARRY, REROLL, parries_left
from combat_es.systems.w40k2.qualities import LANCE
from combat_es.systems.w40k2.scoring import ATTACK_DICE, DICE, SCORE, Contender, scores
from combat_es.systems.w40k2.weapons import USING
from combat_es.systems.w40k2.wounding import DAMAGE, FIELD, SAVE, WOUND, strike

MODIFIERS = Rule(
    "modifiers",
    "Charging and higher ground are +1 each. Being encumbered, and charging an enemy who is "
    "behind an obstacle, are -1 each.",
)
CHARGING = Rule(
    "charging",
    "A model that charged has its +1 in each of its fights that round, whoever is named first.",
    "reading",
)
GANGING_UP = Rule(
    "ganging-up",
    "A model gains a die and +1 for each fight that its opponent has already had this round.",
)
HITS = Rule(
    "hits", "The higher score wins, and makes as many hits as the difference.", hits=("won",)
)
TIES = Rule(
    "ties",
    "On equal scores the higher Initiative makes one hit. Otherwise it is a draw.",
    hits=("quicker",),
)
GETTING_AWAY = Rule(
    "getting-away",
    "One who breaks off is at WS 0, without parries, in every fight until falling back or the "
    "end of the round. Winning makes no hits, unless `break-off-hits` says so.",
    "reading",
)

ENCUMBERED = Trait(
    "encumbered",
    "Carries a heavy weapon or the like",
    modifiers=[Modifier(sums.SCORE, -1)],
    rule=MODIFIERS,
)
TWO_WEAPONS = Trait(
    "two-weapons",
    "Has two close combat weapons, or one and a pistol",
    modifiers=[Modifier(sums.ATTACKS, 1, "second weapon")],
    rule=ATTACK_DICE,
)

CHARGE = Argument("charge", FLAG, "The attacker charged; it holds for the rest of the round")
OBSTACLE = Argument(
    "obstacle", FLAG, "The attacker charged an enemy behind an obstacle", False, referee=True
)
HIGHER = Argument("higher", FIGHTER, "Which of the two is on higher ground", referee=True)

KEYS = (DICE, PARRY, REROLL, USING, WOUND, SAVE, DAMAGE, FIELD)


@Action(
    "attack",
    "One fight between two models. Either may win it.",
    targets="one",
    keys=KEYS,
    arguments=(CHARGE, OBSTACLE, HIGHER),
)
def attack(table: W40k, act: Act[Model]) -> None:
    _fight(table, act, act.get(CHARGE))


@Action(
    "charge",
    "An `attack` with charge=yes.",
    targets="one",
    keys=KEYS,
    arguments=(OBSTACLE, HIGHER),
)
def charge(table: W40k, act: Act[Model]) -> None:
    _fight(table, act, charges=True)


@Action(
    "break-off",
    "A fight in which the model who is leaving has WS 0 and no parries.",
    targets="one",
    keys=KEYS,
    arguments=[HIGHER],
)
def break_off(table: W40k, act: Act[Model]) -> None:
    act.who.breaking_off = True
    table.resolve(break_off.rule, "", act.who)
    _fight(table, act)


def _fight(table: W40k, act: Act[Model], charges: bool | None = None) -> None:
    who, target = act.who, act.target
    if act.get(HIGHER) not in (None, who.id, target.id):
        raise MODIFIERS.refuses(
            "higher= names a model who is not in this fight.", f"Name {who} or {target}."
        )
    if not act.forced:
        rounds.check_not_fought(who, target)
        moves.check_after_follow_up(table, who, target, bool(charges))
    bonus = _charge_bonus(table, who, charges)
    obstacle = act.get(OBSTACLE)
    if obstacle and not bonus:
        table.warn(
            MODIFIERS,
            f"obstacle=yes is the -1 for a model that charges, and {who} has no charge=yes.",
        )
    parries, opposing_parries = parries_left(table, who, target)
    first = _contender(
        table,
        act,
        who,
        target,
        opposing_parries,
        bonus,
        MODIFIERS.when(obstacle, "obstacle", -1),
        act.mod,
    )
    second = _contender(table, act, target, who, parries, _earlier_charge(table, target))
    rounds.note_fight(table, who, target)
    _exchange(table, first, second)
    for model in (who, target):
        if LANCE.is_on(model) and _has_charged(table, model):
            model.expended = True
            table.resolve(LANCE.rule, "", model)


def _has_charged(table: W40k, model: Model) -> bool:
    return model.charged_in == rounds.this_round(table)


def _charge_bonus(table: W40k, who: Model, charges: bool | None) -> Term | None:
    """The attacker's bonus for charging: as the line says, or else from earlier in the round."""
    if charges is None:
        return _earlier_charge(table, who)
    who.charged_in = rounds.this_round(table) if charges else 0
    return MODIFIERS.when(charges, "charge", 1)


def _earlier_charge(table: W40k, model: Model) -> Term | None:
    return CHARGING.when(_has_charged(table, model), "charge", 1)


def _contender(
    table: W40k,
    act: Act[Model],
    model: Model,
    opponent: Model,
    parried: int,
    *declared: Term | None,
) -> Contender:
    ganging_up = GANGING_UP.term("ganging up", len(opponent.fought))
    dice = Sum.of(
        "attacks",
        ATTACK_DICE.term("A", model.a, model),
        *table.modifiers(sums.ATTACKS, model, opponent),
        ganging_up,
    ).at_least(1, ATTACK_DICE.id)
    skill = (
        break_off.rule.term("WS breaking off", 0)
        if model.breaking_off
        else SCORE.term("WS", model.ws, model)
    )
    modifiers = Sum.of(
        "modifiers",
        skill,
        *declared,
        MODIFIERS.when(act.get(HIGHER) == model.id, "higher ground", 1),
        *table.modifiers(sums.SCORE, model, opponent, ("charging",) * _has_charged(table, model)),
        ganging_up,
    )
    return Contender(model, dice, parried, modifiers.terms)


@stage
def _exchange(table: W40k, first: Contender, second: Contender) -> None:
    one, other = first.model, second.model
    one_score, other_score = scores(table, first, second)
    if one_score == other_score and one.i == other.i:
        one.hits = other.hits = 0
        table.resolve(TIES, "draw", one, other, _initiative(one, other))
        return
    is_ahead = one_score > other_score if one_score != other_score else one.i > other.i
    winner, loser = (one, other) if is_ahead else (other, one)
    low, high = sorted((one_score, other_score))
    loser.hits = 0
    if winner.breaking_off and not table.options.break_off_hits:
        winner.hits = 0
        table.resolve(GETTING_AWAY, "clear", winner, loser)
        return
    if high == low:
        winner.hits = 1
        table.resolve(TIES, "quicker", winner, loser, _initiative(winner, loser))
    else:
        winner.hits = high - low
        hits = Sum.of(
            "margin", HITS.term("score", high, winner), HITS.term("opponent's", -low, loser)
        )
        table.resolve(HITS, "won", winner, loser, hits, hits=hits.total)
    strike(table, winner, loser, winner.hits)


def _initiative(model: Model, opponent: Model) -> Sum:
    return Sum.of(
        "lead", TIES.term("I", model.i, model), TIES.term("opponent's I", -opponent.i, opponent)
    )

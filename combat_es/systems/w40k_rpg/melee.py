"""A blow in melee: its modifiers, and the free attack on a fighter who runs from it."""

from combat_es.kit import ACT, Key, Rule, Term, stage
from combat_es.systems.w40k_rpg import sums
from combat_es.systems.w40k_rpg.checks import to_pass
from combat_es.systems.w40k_rpg.fighter import Character, Rpg
from combat_es.systems.w40k_rpg.hitting import TO_HIT, for_surprise, make_attack
from combat_es.systems.w40k_rpg.places import engaged_with
from combat_es.systems.w40k_rpg.weapons import Attack

STANDARD_ATTACK = Rule("standard-attack", "In only-war, a blow in melee is +10.", "base")
GANGING_UP = Rule(
    "ganging-up",
    "A blow is +10 if two of the attacker's side are engaged with the target, and +20 if three "
    "or more are. Nobody else counts.",
    "reading",
)
LEAVING = Rule(
    "leaving-melee",
    "Each enemy engaged with a fighter who changes place may first strike one free blow, unless "
    "surprised. It is offered under book=full, or when free-attack= is typed.",
    "base",
)

FREE_ATTACK = Key("free-attack", "whether to strike one who leaves a melee", choices=("yes", "no"))


def standard(table: Rpg) -> Term | None:
    return STANDARD_ATTACK.when(table.options.edition == "only-war", "standard attack", 10)


def strike(table: Rpg, blow: Attack, target: Character, *modifiers: Term | None) -> None:
    """Make one blow, with the action's `modifiers` added to those of every blow."""
    who = blow.who
    needed = to_pass(
        table,
        sums.TO_HIT,
        who,
        target,
        TO_HIT.term("WS", who.ws, who),
        *modifiers,
        _for_ganging_up(table, who, target),
        for_surprise(blow, target),
        tags=blow.tags,
    )
    make_attack(table, blow, target, needed)


def _for_ganging_up(table: Rpg, who: Character, target: Character) -> Term:
    helpers = sum(
        each is not who and not each.is_enemy_of(who) for each in engaged_with(table, target)
    )
    return GANGING_UP.term("ganging up", 10 * min(helpers, 2))


def offer_free_attacks(table: Rpg, mover: Character) -> None:
    """Let each enemy who is engaged with `mover` strike before the move."""
    for enemy in engaged_with(table, mover):
        is_unable = enemy.surprised or any(
            table.forbidding(enemy, each) for each in (ACT, "attack")
        )
        if enemy.is_enemy_of(mover) and not (is_unable or mover.out):
            with table.scope(f"free attack by {enemy.id}"):
                _offer_free_attack(table, enemy, mover)


@stage
def _offer_free_attack(table: Rpg, enemy: Character, mover: Character) -> None:
    if not table.asks(enemy, FREE_ATTACK):
        table.warn(
            LEAVING,
            f"{mover} leaves a melee without `disengage`, so {enemy} may have a free attack. "
            "To play it, `undo` and add free-attack=yes to the line.",
            enemy,
        )
    elif table.choose(enemy, FREE_ATTACK, ("yes", "no"), LEAVING) == "yes":
        table.resolve(LEAVING, "strikes", enemy, mover)
        strike(table, Attack(enemy), mover, standard(table))
    else:
        table.resolve(LEAVING, "declines", enemy, mover)

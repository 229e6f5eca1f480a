"""Moving, and making an opponent move."""

from combat_es.kit import COUNT, FLAG, FORCE_HINT, Act, Action, Argument, Offer, OneOf, Rule
from combat_es.kit.turns import FULL, HALF
from combat_es.systems.wfrp2.checks import needed_for, wins_opposed
from combat_es.systems.wfrp2.fighter import Character, Wfrp
from combat_es.systems.wfrp2.talents import SWASHBUCKLER
from combat_es.systems.wfrp2.turn import AGAINST, CLASH_KEYS, loses_clash, paying
from combat_es.systems.wfrp2.weapons import IN_MELEE

DISTANCES = Rule(
    "distances",
    "A move or a disengagement is up to 2M yards, a charge 4M and a run 6M; a square is 2 yards. "
    "A rider uses the mount's Movement.",
)
HAMPERED = Rule("difficult-terrain", "Difficult terrain halves a move.", "base")
UNMEASURED = Rule(
    "unmeasured-move",
    "A move whose line gives no distance is recorded as the most allowed. "
    "A charge or a jump without one leaves `moved` as it was.",
    "reading",
)
RUN_UP = Rule("charge-distance", "A charge must cover at least 4 yards.", "unchecked")

SQUARE = 2
SHORTEST_CHARGE = 4

YARDS = Argument("yards", COUNT, "How far")
SQUARES = Argument("squares", COUNT, "How far, on a map")
TERRAIN = Argument("terrain", OneOf("open", "difficult"), "The ground", "open", referee=True)
FOLLOW = Argument("follow", FLAG, "Advance as the opponent gives ground", False)
BLOCKED = Argument("blocked", FLAG, "Someone or something is in the way", False, referee=True)
DISTANCE_ARGUMENTS = (YARDS, SQUARES)


def distance(act: Act[Character], yards_per_point: int) -> tuple[int, bool]:
    """The yards moved, and whether the line gave them. If not, they are the most allowed."""
    who, yards, squares = act.who, act.get(YARDS), act.get(SQUARES)
    on_foot = min(who.m, 1) if who.limping or who.lame else who.m
    most = yards_per_point * (on_foot if who.mount_m is None else who.mount_m)
    rule = DISTANCES
    if act[TERRAIN] == "difficult":
        most, rule = most // 2, HAMPERED
    if squares is not None:
        if yards is not None:
            raise DISTANCES.refuses("The distance is given twice.", "Give yards= or squares=.")
        yards = squares * SQUARE
    if yards is not None and yards > most and not act.forced:
        raise rule.refuses(
            f"{who} can {act.line.action} {most} yards ({most // SQUARE} squares), not {yards}.",
            FORCE_HINT,
        )
    return (most, False) if yards is None else (yards, True)


def run_up(table: Wfrp, act: Act[Character]) -> None:
    """Check and record the distance of a charge, if the line gives one."""
    yards, was_given = distance(act, 4)
    if not was_given:
        if act[TERRAIN] == "difficult":
            table.warn(
                HAMPERED,
                f"terrain=difficult only limits the charge to {yards} yards, and the line gives "
                "no distance to check. Add yards= or squares=.",
                act.who,
            )
        return
    if yards < SHORTEST_CHARGE and not act.forced:
        raise RUN_UP.refuses(
            f"A charge must cover at least {SHORTEST_CHARGE} yards, not {yards}.",
            f"Use `move` and `attack`. {FORCE_HINT}",
        )
    act.who.moved = yards


def _go(table: Wfrp, act: Act[Character], yards_per_point: int) -> None:
    act.who.moved, was_given = distance(act, yards_per_point)
    rule, outcome = (DISTANCES, "moved") if was_given else (UNMEASURED, "at-most")
    table.resolve(rule, outcome, act.who, yards=act.who.moved)


@Action(
    "move",
    "Moves up to 2M yards.",
    "base",
    cost="half",
    keys=CLASH_KEYS,
    arguments=(*DISTANCE_ARGUMENTS, TERRAIN, AGAINST),
)
def move(table: Wfrp, act: Act[Character]) -> None:
    if not loses_clash(table, act):
        with paying(table, act, HALF):
            _go(table, act, 2)


@Action(
    "disengage",
    "Leaves a melee by up to 2M yards, giving no free attack.",
    "base",
    cost="full",
    targets="optional",
    arguments=(*DISTANCE_ARGUMENTS, TERRAIN),
)
def disengage(table: Wfrp, act: Act[Character]) -> None:
    with paying(table, act, FULL):
        _go(table, act, 2)


@Action(
    "run",
    "Moves up to 6M yards, but not in difficult terrain. Until the next turn the runner is "
    "easier to strike and harder to shoot.",
    cost="full",
    arguments=(*DISTANCE_ARGUMENTS, TERRAIN),
)
def run(table: Wfrp, act: Act[Character]) -> None:
    if act[TERRAIN] == "difficult" and not act.forced:
        raise run.rule.refuses("Nobody can run in difficult terrain.", f"Use `move`. {FORCE_HINT}")
    with paying(table, act, FULL):
        act.who.running = True
        _go(table, act, 6)


@Action(
    "jump",
    "Jumps down or leaps across. The referee judges how it goes.",
    cost="full",
    text=True,
    arguments=[YARDS],
)
def jump(table: Wfrp, act: Act[Character]) -> None:
    with paying(table, act, HALF if SWASHBUCKLER.is_on(act.who) else FULL):
        if (yards := act.get(YARDS)) is not None:
            act.who.moved = yards
        table.resolve(jump.rule, "", act.who)


@Action(
    "stand",
    "Gets up from the ground, or mounts.",
    "base",
    cost="half",
    keys=CLASH_KEYS,
    arguments=[AGAINST],
    offer=Offer(specialty=True, suits=lambda who: who.prone),
)
def stand(table: Wfrp, act: Act[Character]) -> None:
    if loses_clash(table, act):
        return
    with paying(table, act, HALF):
        act.who.prone = False
        table.resolve(stand.rule, "", act.who)


@Action(
    "manoeuvre",
    "An opposed test on WS. If it is won, the opponent gives 2 yards and the fighter may follow. "
    "Nobody can be forced into another fighter or an obstacle.",
    cost="half",
    targets="one",
    keys=CLASH_KEYS,
    arguments=(FOLLOW, BLOCKED, AGAINST),
    offer=IN_MELEE,
)
def manoeuvre(table: Wfrp, act: Act[Character]) -> None:
    if loses_clash(table, act, tested=True):
        return
    who, target, rule = act.who, act.target, manoeuvre.rule
    with paying(table, act, HALF):
        his = needed_for(table, who, "ws", rule, against=target, label="to manoeuvre")
        theirs = needed_for(table, target, "ws", rule, against=who, label="to hold ground")
        who.succeeded = not act[BLOCKED] and wins_opposed(
            table, who, his.plus(act.mod), target, theirs
        )
        if act[BLOCKED]:
            table.resolve(rule, "blocked", who, target)
            if act.mod:
                table.warn(rule, "mod= has no effect: a blocked manoeuvre makes no test.")
        elif who.succeeded:
            target.moved = SQUARE
            if act[FOLLOW]:
                who.moved = SQUARE
            table.resolve(rule, "followed" if act[FOLLOW] else "pushed", who, target)
        else:
            table.resolve(rule, "failed", who, target)

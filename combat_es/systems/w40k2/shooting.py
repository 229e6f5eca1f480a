"""Shooting: the roll to hit, and sustained fire."""

from collections.abc import Sequence

from combat_es.kit import (
    COUNT,
    FLAG,
    Act,
    Action,
    Argument,
    Dice,
    Faces,
    Key,
    Kind,
    OneOf,
    Rule,
    Sum,
    Term,
    Value,
    stage,
)
from combat_es.kit.fields import MissingField
from combat_es.kit.gathering import negated
from combat_es.spelling import folded
from combat_es.systems.w40k2 import rounds, sums
from combat_es.systems.w40k2.model import Inches, Model, W40k
from combat_es.systems.w40k2.qualities import ALWAYS_WOUNDS
from combat_es.systems.w40k2.sharing import SHARING, share
from combat_es.systems.w40k2.weapons import gun_of, weapon_blow
from combat_es.systems.w40k2.wounding import DAMAGE, FIELD, SAVE, WOUND

TO_HIT = Rule(
    "to-hit",
    "A shot needs 7 less BS on a d6. Soft cover is -1 and hard -2; a target that moved 10 to 20 "
    "inches is -1 and a faster one -2; a large one is +1; the gun adds its modifier for the range. "
    "A 7, 8 or 9 takes a 6 and then 4+, 5+ or 6, and a 10 cannot be rolled.",
    "base",
    hits=("hit", "some"),
)
ONES = Rule("ones-miss", "A 1 to hit always misses.", "unchecked")
SUSTAINED = Rule(
    "sustained-fire",
    "After a hit, up to the gun's `sustained` dice give the number of hits. Each jam takes a "
    "`clear` before the gun can fire again.",
    "base",
)
FACES = Rule(
    "sustained-faces",
    "A sustained fire die is read from a d6: 1, 1, 2, 2 or 3 hits, and on a 6 a jam.",
    "unchecked",
)


class Range(Kind[str | int]):
    accepts = "short, long, or a number of inches"
    suggestions = ("short", "long")

    def parse(self, text: str) -> Value:
        return folded(text) if folded(text) in self.suggestions else Inches(0).parse(text)


RANGE = Argument("range", Range(), "How far off the target is", "short")
COVER = Argument("cover", OneOf("soft", "hard"), "The target's cover", referee=True)
MOVED = Argument("target-moved", Inches(0), "The inches that the target moved", 0, referee=True)
LARGE = Argument("large", FLAG, "The target is large", False, referee=True)
FLEETING = Argument(
    "fleeting",
    FLAG,
    "On overwatch, the target charges the firer, or enters or leaves cover: -1",
    False,
    referee=True,
)
BURST = Argument("burst", COUNT, "How many sustained fire dice to roll; by default all")

HIT = Key("hit", "the shot", sides=6)
SUSTAINED_DICE = Key("sustained", "sustained fire", sides=6)

KEYS = (HIT, SUSTAINED_DICE, WOUND, FIELD, SAVE, DAMAGE)
CIRCUMSTANCES = (RANGE, COVER, MOVED, LARGE, FLEETING)

IN_COVER = {"soft": -1, "hard": -2}
HARDEST = 9

Gun = tuple[Model, str]
"""A model, and the name of the weapon that it fires."""


@Action(
    "shoot",
    "A shot, with the weapon in hand or else the model's first gun. Name more targets to share "
    "the hits of sustained fire.",
    "base",
    targets="many",
    keys=KEYS,
    arguments=(*CIRCUMSTANCES, BURST),
)
def shoot(table: W40k, act: Act[Model]) -> None:
    who = act.who
    with who.wielding(gun := who.wielded if act.line.weapon else gun_of(who)):
        _check_gun(act)
    if who.shot_in == rounds.this_round(table) and not act.forced:
        message = f"{who} has already shot this round. If a new one has begun, `undo` and `round`."
        table.warn(shoot.rule, message, who)
    who.shot_in = rounds.this_round(table)
    table.resolve(shoot.rule, "", who)
    fire(table, act, [(who, gun)], act.targets)


def _check_gun(act: Act[Model]) -> None:
    who, most = act.who, act.who.sustained or 0
    if who.jams and not act.forced:
        raise SUSTAINED.refuses(f"{who}'s gun is jammed.", "`clear` it first.")
    if (dice := _burst(act, who)) > most:
        raise SUSTAINED.refuses(
            f"{who}'s gun has sustained={most}, so it cannot fire burst={dice}.",
            "Leave out burst=.",
        )
    if len(act.targets) > 1 and not dice:
        raise SHARING.refuses(
            "Without sustained fire there is one hit at most.",
            "Name one target. A whole squad shoots with `volley`.",
        )
    if not reaches(who, act[RANGE]):
        raise TO_HIT.refuses(
            f"{who}'s gun does not reach {act[RANGE]} inches.", "Choose a nearer target."
        )


def _burst(act: Act[Model], firer: Model) -> int:
    """How many sustained fire dice a hit rolls."""
    return (firer.sustained or 0) if (asked := act.get(BURST)) is None else asked


def fire(table: W40k, act: Act[Model], guns: Sequence[Gun], targets: Sequence[Model]) -> None:
    """Shoot with like guns. The first model rolls for all, except for sustained fire."""
    first, weapon = guns[0]
    with first.wielding(weapon):
        if first.weapon_s is None and not ALWAYS_WOUNDS.is_on(first):
            raise MissingField(first, first.stored_name(Model.weapon_s), "the gun's Strength")
        dice, needed = _burst(act, first), needed_to_hit(table, act, first)
    hits = _hits(table, first, targets[0], needed, len(guns))
    if dice:
        hits = table.fold(_sustain, guns[:hits], 0, dice)
    with first.wielding(weapon):
        share(table, first, targets, weapon_blow(first)._replace(is_volley=len(guns) > 1), hits)


def needed_to_hit(table: W40k, act: Act[Model], who: Model) -> Sum:
    cover, moved = act.get(COVER), act[MOVED]
    modifiers = (
        _for_range(who, act[RANGE]),
        TO_HIT.when(cover, f"{cover} cover", IN_COVER.get(cover or "", 0)),
        TO_HIT.when(moved >= 10, "fast target", -2 if moved > 20 else -1),
        TO_HIT.when(act[LARGE], "large target", 1),
        TO_HIT.when(act[FLEETING], "fleeting target", -1),
        act.mod,
    )
    skill = TO_HIT.term("BS chart", 7 - who.bs, who, f"7 less BS {who.bs}")
    needed = table.gather(sums.TO_HIT, who, act.target, skill, *negated(filter(None, modifiers)))
    if needed.total < 2 and table.options.ones_miss:
        return needed.at_least(2, ONES.id)
    return needed.at_least(1, TO_HIT.id)


def reaches(who: Model, range: str | int) -> bool:
    return isinstance(range, str) or range <= _ranges(who)[1]


def _ranges(who: Model) -> tuple[int, int]:
    if who.weapon_range is None:
        field = who.stored_name(Model.weapon_range)
        raise MissingField(who, field, "the gun's short and long range, such as 12/24")
    return who.weapon_range


def _for_range(who: Model, range: str | int) -> Term:
    if isinstance(range, int):
        range = "short" if range <= _ranges(who)[0] else "long"
    at_short, at_long = who.weapon_to_hit or (0, 0)
    return TO_HIT.term(f"{range} range", at_short if range == "short" else at_long, who)


@stage
def _hits(table: W40k, who: Model, target: Model, needed: Sum, shots: int) -> int:
    if needed.total > HARDEST:
        table.resolve(TO_HIT, "impossible", who, target, Sum("it would need", needed.terms))
        return 0
    put_off = TO_HIT.term("left to a second die", min(0, 6 - needed.total))
    hits = table.successes(who, HIT, Dice(shots, 6), needed.plus(put_off))
    if hits and needed.total > 6:
        again = TO_HIT.term(f"after a 6, for a {needed.total}", needed.total - 3, who)
        with table.scope("second die"):
            hits = table.successes(who, HIT, Dice(hits, 6), Sum.of("to hit", again))
    if shots == 1:
        table.resolve(TO_HIT, "hit" if hits else "miss", who, target)
    else:
        table.resolve(TO_HIT, "some" if hits else "none", who, target, hits=hits, shots=shots)
    return hits


def _sustain(table: W40k, so_far: int, gun: Gun, dice: int) -> int:
    """Roll one gun's sustained fire dice, and add its hits to those so far."""
    (who, weapon), chart = gun, table.options.sustained_faces

    def read(faces: Faces) -> tuple[int, int]:
        hits = [chart[face - 1] if face <= len(chart) else 0 for face in faces]
        return sum(hits), hits.count(0)

    hits, jams = table.roll(who, SUSTAINED_DICE, Dice(dice, 6), read)
    if jams:
        with who.wielding(weapon):
            who.jams = jams
        table.resolve(SUSTAINED, "jammed", who, jams=jams)
    if hits:
        table.resolve(FACES, "hits", who, hits=hits)
    return so_far + hits


@Action("clear", "Spends a shooting phase to clear one of a gun's jams.", "base")
def clear(table: W40k, act: Act[Model]) -> None:
    who = act.who
    with who.wielding(who.wielded if act.line.weapon else gun_of(who)):
        if not who.jams:
            raise clear.rule.refuses(
                f"{who}'s gun is not jammed.", "To clear another gun, name it in with=."
            )
        left = who.jams - 1
        who.jams = left or None
        who.shot_in = rounds.this_round(table)
        table.resolve(clear.rule, "partly" if left else "cleared", who, jams=left)

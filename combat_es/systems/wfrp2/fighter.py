"""A whole WFRP fighter: his profile, his conditions and what the rules keep track of."""

from combat_es.kit import COUNT, FIGHTER, FLAG, Field, OptionalField, Table, percentile
from combat_es.model.rulebook import Role
from combat_es.systems.wfrp2.afflictions import Afflictions
from combat_es.systems.wfrp2.conditions import Conditions
from combat_es.systems.wfrp2.death import Mortal
from combat_es.systems.wfrp2.options import WfrpOptions


def _weapon_flag(summary: str, role: Role) -> OptionalField[bool]:
    return OptionalField(FLAG, summary, role=role, board="condition", of_weapon=True)


def _bought(summary: str) -> Field[int]:
    return Field(COUNT, summary, default=0, role="passing", board="condition")


def _tally(summary: str) -> Field[int]:
    return Field(COUNT, summary, default=0, role="bookkeeping")


class Character(Afflictions, Conditions, Mortal):
    feinted = OptionalField(
        FIGHTER,
        "Who is open to a standard attack, after a feint",
        role="passing",
        board="condition",
    )
    succeeded = OptionalField(
        FLAG, "Whether the last feint, manoeuvre or test came off", role="passing"
    )
    bought_parries = _bought("Parries bought with fortune, and not yet used")
    bought_dodges = _bought("Dodges bought with fortune, and not yet used")

    treated = OptionalField(FLAG, "Has had this fight's one use of Heal", role="passing")

    unloaded = _weapon_flag("The weapon must be reloaded", "passing")
    jammed = _weapon_flag("The weapon is jammed, until it is repaired", "lasting")
    destroyed = _weapon_flag("The weapon has blown up", "lasting")
    fired = OptionalField(COUNT, "Shots gone from a load", role="passing", of_weapon=True)
    loading = OptionalField(
        COUNT, "Half actions spent on a reload", role="passing", board="condition", of_weapon=True
    )

    fears = OptionalField(FIGHTER, "Who left the fighter afraid or unsettled", role="bookkeeping")
    injuries = _tally("The number of the latest injury")
    engaged_in = _tally("The round of the first blow with a tiring weapon")
    drew_in = _tally("The round of the latest quick draw")
    cast_in = _tally("The round of the latest spell")
    parried_in = _tally("The round of the latest parry")
    dodged_in = _tally("The round of the latest dodge")
    bought_halves = _tally("Half actions bought for the coming turn")

    always_at_hand = ("unarmed",)

    @property
    def strength_bonus(self) -> int:
        return percentile.bonus(self.s) if self.sb is None else self.sb

    @property
    def toughness_bonus(self) -> int:
        return percentile.bonus(self.t) if self.tb is None else self.tb


Wfrp = Table[Character, WfrpOptions]

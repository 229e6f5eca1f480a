"""An attack, and the points at which a weapon's qualities may change it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec import Struct

from combat_es.kit import Key, RatedTrait, Term
from combat_es.model.rulebook import Origin
from combat_es.systems.w40k_rpg.fighter import Character, Rpg

DAMAGE_DICE = Key("damage", "damage")

MELEE = "melee"
"""An attack's mode is this, or a mode of fire."""


class Attack(NamedTuple):
    """One blow, shot or burst.

    `rate` is the most shots that it fires, and `called` the location of a called shot. `tens` are
    the whole tens by which it hit, or 0 if none of the weapon's qualities asks. The victims
    of one that `is_unexpected` count as surprised.
    """

    who: Character
    mode: str = MELEE
    range: str = "engaged"
    rate: int = 1
    is_aimed: bool = False
    called: str = ""
    tens: int = 0
    is_unexpected: bool = False

    @property
    def is_melee(self) -> bool:
        return self.mode == MELEE

    @property
    def damage_type(self) -> str | None:
        return self.who.melee_damage_type if self.is_melee else self.who.damage_type

    @property
    def tags(self) -> tuple[str, ...]:
        """What a modifier's `only` may ask for."""
        kind = ("melee",) if self.is_melee else ("shot", self.range)
        return (*kind, "aimed") if self.is_aimed else kind


class Struck(NamedTuple):
    """A hit that has landed. `damage` is what got past toughness and the `armour` worn there."""

    victim: Character
    armour: int
    damage: int


class Use(NamedTuple):
    """One quality in one attack, as the quality's effects are given it."""

    table: Rpg
    attack: Attack
    quality: "Quality"

    @property
    def is_later(self) -> bool:
        """Whether the later games' version of the quality applies."""
        return self.table.options.edition == "only-war"

    @property
    def degrees(self) -> int:
        """The attack's degrees of success, as its edition counts them."""
        return self.attack.tens + self.is_later

    def x(self, usual: int = 0) -> int:
        """The number in brackets after the quality, or `usual` if there is none."""
        return self.quality.rating(self.attack.who, usual)

    def term(self, value: int, victim: Character | None = None, note: str = "") -> Term:
        """A term under the quality's name. Name the `victim` if his fields gave the number."""
        who, quality = self.attack.who, self.quality
        source, other = who.stored_name(Character.qualities), victim.id if victim else None
        return Term(str(quality), value, quality.rule.id, who.id, note, None, source, other)


class Effects(Struct, frozen=True):
    """What a quality does besides its modifiers. Each function is first given the `Use`.

    - `ammunition` multiplies the shots spent, and `reload` the time to reload.
    - `is_cone` says whether it hits without a roll. `rests` makes it fire every other round.
    - `passes_cover` ignores cover, and `jams_on_die` is a face of a damage die that jams it.
    - `jams_at` gives the lowest roll that jams, and `on_jam` takes the place of the jam.
    - `hits` turns the number of hits into another. `counts_degrees` lets any effect read them.
    - `spare_dice` are rolled for damage, and the lowest dropped. `extra_d10s` are added.
    - `face` turns a damage die's face into another, and `fury_on` is the lowest that gives fury.
    - `pen` turns the penetration into another. `doubles_armour` is asked for each victim, as is
      `felling`, the points of Toughness Bonus that are ignored.
    - `after_hit` follows each hit on one who is still standing.
    - `after_parry` follows a parry with the weapon, and is given the attacker.
    """

    ammunition: int = 1
    reload: int = 1
    is_cone: Callable[[Use], bool] | None = None
    rests: bool = False
    passes_cover: bool = False
    jams_on_die: int = 0
    jams_at: Callable[[Use], int | None] | None = None
    on_jam: Callable[[Use, Character], None] | None = None
    hits: Callable[[Use, int], int] | None = None
    counts_degrees: bool = False
    spare_dice: int = 0
    extra_d10s: Callable[[Use], int] | None = None
    face: Callable[[Use, int], int] | None = None
    fury_on: Callable[[Use], int] | None = None
    pen: Callable[[Use, int], int] | None = None
    doubles_armour: Callable[[Use, Character], bool] | None = None
    felling: Callable[[Use, Character], int] | None = None
    after_hit: Callable[[Use, Struck], None] | None = None
    after_parry: Callable[[Use, Character], None] | None = None


class Quality(RatedTrait):
    """A weapon's quality: a trait, and its `does`. `needs_number` says when a bare name is idle."""

    def __init__(
        self,
        name: str,
        summary: str,
        does: Effects | None = None,
        *,
        origin: Origin = "base",
        needs_number: Callable[[Use], bool] | None = None,
        **trait: Any,
    ) -> None:
        super().__init__(name, summary, origin, among="qualities", **trait)
        self.does, self.needs_number = does or Effects(), needs_number


def uses(table: Rpg, attack: Attack) -> list[Use]:
    """The qualities of the attack's weapon, in the order that the system declares them."""
    if not (held := attack.who.qualities):
        return []
    found = (each for each in table.system.traits if each.name in held)
    return [Use(table, attack, each) for each in found if isinstance(each, Quality)]


def effects(table: Rpg, attack: Attack) -> list[tuple[Use, Effects]]:
    return [(use, use.quality.does) for use in uses(table, attack)]


def warn_of_missing_numbers(table: Rpg, attack: Attack) -> None:
    for use in uses(table, attack):
        quality, who = use.quality, attack.who
        if quality.needs_number and not use.x() and quality.needs_number(use):
            hint = f"`set` the weapon's qualities with one, as in {quality.name}(3)."
            table.warn(quality.rule, f"{who}'s {quality} has no effect with no number. {hint}", who)

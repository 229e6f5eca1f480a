"""The options that a table may choose: the edition, the battlefield and house rules."""

from combat_es.kit import COUNT, DICE, FLAG, Number, OneOf, Option, Options


class RpgOptions(Options):
    edition = Option(
        OneOf("first", "only-war"),
        "first is Dark Heresy, Rogue Trader and Deathwatch; only-war is Black Crusade too",
    )
    apart = Option(OneOf("far", "nearby"), "How far apart the sides begin")
    far = Option(FLAG, "Whether there is room for anyone to be far away", True, False)
    cover = Option(COUNT, "Armour Points of the cover to be had; 0 for none", 0, 8)
    dies_at = Option(Number(1), "The critical damage that puts a fighter out", 8, 10)
    death = Option(
        OneOf("number", "by-type"),
        "Whether critical damage kills at `dies-at`, or by its type and location if it has a type",
        guided="by-type",
    )
    blast_counts = Option(
        OneOf("extra", "total"), "Whether a blast's number is besides its target, or includes it"
    )
    aim_bonus = Option(Number(0, 60), "What aiming adds to the next attack", 10, 20)
    charge_bonus = Option(Number(0, 60), "What a charge adds to its blow", 20, 10)
    all_out_bonus = Option(Number(0, 60), "What an all-out attack adds to its blow", 30, 20)
    accurate_dice = Option(
        FLAG,
        "Whether an accurate gun adds damage dice; Dark Heresy's core book has none",
        True,
        False,
    )
    storm_cap = Option(
        OneOf("rate", "double"), "In only-war, a storm weapon's most hits: its rate, or twice that"
    )
    shock_damage = Option(
        Number(1), "In the first edition, the damage for each round of a shock", 2
    )
    fire_damage = Option(DICE, "What being on fire costs each turn", "d10")
    fate_heals = Option(
        DICE, "The wounds that a fate point restores; d10 in Deathwatch", "d5", "d10"
    )
    fate_rests = Option(
        OneOf("all", "one"), "The levels of fatigue that a fate point removes; one in Deathwatch"
    )
    approach_helps = Option(
        OneOf("both", "mover"), "Who gains the bonus for close or point blank range from `approach`"
    )

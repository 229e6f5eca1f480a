"""The options that a table may choose: the edition, the battlefield and house rules."""

from combat_es.kit import COUNT, FLAG, Number, OneOf, Option, Options


class RpgOptions(Options):
    edition = Option(
        OneOf("first", "only-war"),
        "first is Dark Heresy, Rogue Trader and Deathwatch; only-war is Black Crusade too",
    )
    apart = Option(OneOf("far", "nearby"), "How far apart the sides begin")
    far = Option(FLAG, "Whether there is room for anyone to be far away", True, False)
    cover = Option(COUNT, "Armour Points of the cover to be had; 0 for none", 0, 8)
    dies_at = Option(Number(1), "The critical damage that puts a fighter out", 8, 10)
    blast_counts = Option(
        OneOf("extra", "total"), "Whether a blast's number is besides its target, or includes it"
    )
    aim_bonus = Option(Number(0, 60), "What aiming adds to the next attack", 10, 20)
    approach_helps = Option(
        OneOf("both", "mover"), "Who gains the bonus for close or point blank range from `approach`"
    )

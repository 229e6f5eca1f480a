"""How shooting, fields and break tests are told."""

from combat_es.kit import Phrase

SHOOTING_PHRASES = {
    "shoot": Phrase(
        "{who} shoots at {whom}",
        (
            "{who} fired on {whom}",
            "{who} took a shot at {whom}",
            "{who} opened fire on {whom}",
            "{who} drew a bead on {whom}",
        ),
        when={
            "has:sustained-faces": ("{who} raked {whom} with fire", "{who} opened up on {whom}"),
            "again": ("{who} fired on {whom} again",),
        },
    ),
    # The line's actor only stands for the squad, and may not be among those who fire.
    "volley": Phrase(
        "A volley at {whom}",
        ("{who}'s squad fired a volley", "{who}'s squad opened fire", "{who}'s squad let fly"),
    ),
    "volley.left-out": Phrase("Not firing: {reasons}"),
    "volley.one": Phrase("{who} fires"),
    "volley.several": Phrase("{who} rolls for {models:model} firing together"),
    "to-hit.some": Phrase(
        "The volley makes {hits:hit} from {shots:shot}",
        ("{hits} of {shots} shots found their mark",),
        when={"hits=1": ("one of {shots} shots found its mark",)},
    ),
    "to-hit.none": Phrase("Every shot misses", ("{shots:shot} went wide",), contrary=True),
    "to-wound.volley": Phrase("The volley causes {wounds:wound}"),
    "save.some": Phrase("Armour saves {saves:wound}"),
    "to-hit.hit": Phrase("{who} hits"),
    "to-hit.miss": Phrase(
        "{who} misses",
        ("{who} missed", "the shot went wide", "the shot flew past"),
        contrary=True,
    ),
    "to-hit.impossible": Phrase(
        "No roll could hit {whom}", ("it was a hopeless shot",), contrary=True
    ),
    "sustained-faces.hits": Phrase(
        "Sustained fire makes {hits:hit}", ("{who} scored {hits:hit}",), when={"hits=1": ()}
    ),
    "sustained-fire.jammed": Phrase(
        "{who}'s gun jams, and needs {jams:shooting phase} to clear",
        ("{their} gun jammed", "{their} gun seized up"),
    ),
    "sharing-hits.share": Phrase("{whom} takes {hits:hit}"),
    # This one is not told. It is how the odds know who was hit.
    "sharing-hits.pooled": Phrase(""),
    "clear": Phrase("{who} works to clear a jam", ("{who} worked at {their} jammed gun",)),
    "clear.cleared": Phrase("{who}'s gun can fire again", ("{who} got it working",)),
    "clear.partly": Phrase("{who}'s gun still has {jams:jam}"),
    "always-wounds.wounds": Phrase("{who} causes {wounds:wound}, with no roll"),
    "field-save.made": Phrase(
        "{who}'s field stops {saves:wound}",
        ("{who}'s field flared and held", "{who}'s field turned it"),
        contrary=True,
    ),
    "field-save.partly": Phrase("{who}'s field stops {saves:wound} of {wounds}"),
    "field-save.failed": Phrase("{who}'s field stops nothing"),
    "break-test.due": Phrase(
        "{squad} has lost {lost} of {models} this round, and must take a break test on ld"
    ),
    "break-test.nobody-left": Phrase("{squad} has nobody left to take its break test"),
    "break-test.holds": Phrase("{squad} holds", ("{squad} stood firm", "{squad} held the line")),
    "break-test.breaks": Phrase("{squad} is broken", ("{squad} broke", "{squad} lost heart")),
    "rally.rallies": Phrase("{squad} rallies", ("{squad} rallied", "{squad} took heart again")),
    "rally.fails": Phrase("{squad} is still broken", ("{squad} would not rally",)),
    "rally.cannot": Phrase("{squad} cannot rally: it fled this round, or too few are left"),
}

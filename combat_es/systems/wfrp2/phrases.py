"""How WFRP's actions and outcomes are told."""

from combat_es.kit import Phrase, turns

PHRASES = turns.PHRASES | {
    # Actions
    "attack": Phrase("{who} attacks {whom}", ("{who} attacked {whom}",)),
    "shoot": Phrase("{who} shoots at {whom}", ("{who} shot at {whom}",)),
    "aim": Phrase("{who} takes aim", ("{who} took aim",)),
    "charge": Phrase("{who} charges {whom}", ("{who} charged {whom}",)),
    "swift-attack": Phrase(
        "{who} makes a swift attack on {whom}", ("{who} rained blows on {whom}",)
    ),
    "all-out-attack": Phrase("{who} attacks {whom} all out", ("{who} went all out at {whom}",)),
    "guarded-attack": Phrase(
        "{who} makes a guarded attack on {whom}", ("{who} struck warily at {whom}",)
    ),
    "free-attack": Phrase(
        "{who} has a free attack on {whom}", ("{who} took a free swing at {whom}",)
    ),
    "feint": Phrase("{who} feints at {whom}", ("{who} feinted at {whom}",)),
    "manoeuvre": Phrase("{who} tries to drive {whom} back", ("{who} pressed {whom}",)),
    "parrying-stance": Phrase("{who} takes a parrying stance", ("{who} stood ready to parry",)),
    "defensive-stance": Phrase("{who} takes a defensive stance", ("{who} went on the defensive",)),
    "delay": Phrase("{who} delays", ("{who} waited for an opening",)),
    "move": Phrase("{who} moves", ("{who} moved",)),
    "disengage": Phrase("{who} disengages", ("{who} broke away",)),
    "run": Phrase("{who} runs", ("{who} ran",)),
    "jump": Phrase("{who} jumps", ("{who} leapt",)),
    "stand": Phrase("{who} stands up", ("{who} got up",)),
    "ready": Phrase("{who} readies", ("{who} made ready",)),
    "reload": Phrase("{who} reloads", ("{who} reloaded",)),
    "other": Phrase("{who} tries something", ("{who} tried something",)),
    "fortune": Phrase("{who} spends a fortune point", ("{who} called on fortune",)),
    # Attacks
    "to-hit.hit": Phrase("{who} hits {whom} on the {location}", ("{who} hit",)),
    "to-hit.miss": Phrase("{who} misses", ("{who} missed",), contrary=True),
    "helpless-target.hit": Phrase(
        "{whom} is helpless, and is hit on the {location}", ("{whom} lay helpless",)
    ),
    "parry.made": Phrase("{who} parries", ("{who} parried",), contrary=True),
    "parry.failed": Phrase("{who} fails to parry", ("{who} failed to parry",)),
    "dodge.made": Phrase("{who} dodges", ("{who} dodged",), contrary=True),
    "dodge.failed": Phrase("{who} fails to dodge", ("{who} failed to dodge",)),
    "fury.confirmed": Phrase(
        "Ulric's Fury: {who} rolls more damage", ("Ulric's Fury was in the blow",)
    ),
    "fury.failed": Phrase("No fury for {who}"),
    "damage.wounds": Phrase(
        "{whom} loses {lost:wound}", ("{whom} lost {lost:wound} to the {location}",)
    ),
    "damage.beyond": Phrase("{whom} has no wounds left to lose"),
    "damage.none": Phrase("{whom} is not hurt", ("{whom} was not hurt",), contrary=True),
    "critical.effect": Phrase(
        "{whom} suffers critical effect {effect} to the {location}: look it up",
        ("{whom} took a critical hit to the {location}",),
    ),
    "critical.kills": Phrase(
        "{whom} is killed by critical effect {effect} to the {location}", ("{whom} fell dead",)
    ),
    "critical.deadly": Phrase(
        "Critical effect {effect} to the {location} would kill {whom}",
        ("it should have killed {whom}",),
    ),
    "fate.spent": Phrase(
        "{who} loses a fate point, and is out but alive",
        ("fate spared {who}, who fought no more",),
        contrary=True,
    ),
    # Tests
    "test.passed": Phrase("{who} succeeds, by {degrees:degree}", ("{who} succeeded",)),
    "test.failed": Phrase("{who} fails", ("{who} failed",), contrary=True),
    "opposed.alone": Phrase("Only {who} passes the opposed test"),
    "opposed.better": Phrase("{who} wins the opposed test, by {more:degree} to {less}"),
    "opposed-tie.stalemate": Phrase("The opposed test is a stalemate"),
    "opposed-tie.again": Phrase("The opposed test is tied: both roll again"),
    "other.won": Phrase("{who} gets the better of {whom}", ("{who} got the better of {whom}",)),
    "other.lost": Phrase("{whom} holds out", ("{whom} held out",), contrary=True),
    "feint.opening": Phrase(
        "{whom} can neither parry nor dodge if {who} attacks next", ("{whom} fell for it",)
    ),
    "feint.failed": Phrase("{whom} is not fooled", ("{whom} was not fooled",), contrary=True),
    "manoeuvre.pushed": Phrase("{whom} gives 2 yards", ("{whom} gave ground",)),
    "manoeuvre.followed": Phrase(
        "{whom} gives 2 yards, and {who} follows", ("{whom} gave ground with {who} close behind",)
    ),
    "manoeuvre.blocked": Phrase(
        "{whom} has nowhere to go", ("{whom} had nowhere to go",), contrary=True
    ),
    "manoeuvre.failed": Phrase("{whom} holds ground", ("{whom} gave no ground",), contrary=True),
    # Turns and fortune
    "distances.moved": Phrase("{who} covers {yards:yard}"),
    "distances.at-most": Phrase("{who} covers up to {yards:yard}"),
    "delay.taken": Phrase("{who} uses the half action held in reserve"),
    "clash.first": Phrase("{who} acts before {whom}", ("{who} was quicker than {whom}",)),
    "clash.waits": Phrase(
        "{who} does not get in before {whom}, and keeps the half action",
        ("{who} could not get in before {whom}",),
        contrary=True,
    ),
    "fortune-reroll.spent": Phrase(
        "{who} fails, and spends a fortune point to roll again",
        ("fortune gave {who} a second try",),
    ),
    "fortune.bought": Phrase("{who} gains one more {what}"),
    "fortune.initiative": Phrase("{who} now has initiative {initiative}"),
}

"""How Deathzap's combats are told.

A unit's name may be singular or plural, so no verb in the present tense has a unit as its subject.
"""

from combat_es.kit import Phrase

PHRASES = {
    "attack": Phrase(
        "Melee: {who} against {whom}",
        ("{who} charged into {whom}", "{who} closed with {whom}", "{who} fell upon {whom}"),
    ),
    # Bouts
    "bout.won": Phrase(
        "Bout {bout} costs {whom} {lives:life/lives}",
        (
            "a blow cost {whom} {lives:life/lives}",
            "{who} struck home for {lives:life/lives}",
            "{whom} lost {lives:life/lives} to the onslaught",
        ),
    ),
    "bout.lost": Phrase(
        "Bout {bout} costs {whom} {lives:life/lives}",
        (
            "a counterblow cost {whom} {lives:life/lives}",
            "{who} hit back for {lives:life/lives}",
            "{whom} lost {lives:life/lives} in the attempt",
        ),
        contrary=True,
    ),
    "ties.again": Phrase("Bout {bout} is tied, and is rolled again"),
    "wiped-out.out": Phrase(
        "That is the end of {who}",
        ("that was the end of {who}", "nothing was left of {who}", "{who} fought no more"),
    ),
    # The new rules
    "casualties.dead": Phrase(
        "{who}: {lives:life/lives} lost, {dead:figure} killed",
        ("{who} lost {dead:figure}", "the fighting cost {who} {dead:figure}"),
    ),
    "casualties.hurt": Phrase("{who}: {lives:life/lives} lost, no figure killed"),
    "retreat.beaten": Phrase(
        "A retreat of {inches:inch/inches} for {who}, after losing {more:life/lives} to {fewer}",
        ("{who} fell back", "{whom} drove {who} back", "{who} had the worst of it and gave ground"),
    ),
    "draw.holds": Phrase(
        "Each unit has lost {lives:life/lives}, and neither retreats",
        ("neither side gave ground", "the honours were even"),
    ),
    "draw.retreats": Phrase(
        "Each unit has lost {lives:life/lives}: a retreat of {inches:inch/inches} for {who}",
        ("{who} drew off with the honours even", "{who} gave ground after equal losses"),
    ),
    # The old rules
    "figure-lives.dies": Phrase(
        "Figure {figure} of {who} is killed", ("{who} lost a figure", "the loser fell dead")
    ),
    "figure-lives.toll": Phrase("{who}: {dead} killed, {hurt} standing wounded"),
    "backing-away.backs": Phrase(
        "Figure {figure} of {who} backs away {inches:inch/inches}",
        ("the loser backed away", "the loser staggered back"),
    ),
    "backing-away.blocked": Phrase(
        "Figure {figure} of {who} cannot back away, and is killed",
        ("the loser had nowhere to go and was cut down", "the loser died hemmed in by enemies"),
    ),
    "backing-away.unfought": Phrase("Bout {bout} is not fought: figure {figure} of {who} has gone"),
}

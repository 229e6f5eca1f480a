"""How Deathzap's combats are told.

A unit's name may be singular or plural, so a unit is the subject of no verb that would differ,
except "was", which the teller makes agree.
However many bouts there are, the story gives each side's in one clause.
"""

from combat_es.kit import Phrase

_ONE_DEAD = ("{who} lost a figure", "it cost {who} a figure")
_DEAD = ("{who} lost {dead:figure}", "the fighting cost {who} {dead:figure}")
_KILLED = ("{who} lost {dead:figure} to {by}", "{by} cost {who} {dead:figure}")

PHRASES = {
    "attack": Phrase(
        "Melee: {who} against {whom}",
        (
            "{who} closed with {whom}",
            "{who} fell upon {whom}",
            "{who} got to grips with {whom}",
            "{who} went in against {whom}",
            "{who} set about {whom}",
        ),
        when={"again": ("{who} went at {whom} again", "{who} renewed the attack on {whom}")},
    ),
    # Bouts
    "bout.won": Phrase(
        "Bout {bout} costs {whom} {lives:life/lives}",
        (
            "{who} struck home for {lives:life/lives}",
            "{who} took {lives:life/lives} from {whom}",
            "{who} won the bout by {lives:life/lives}",
        ),
        when={
            "repeat": (),
            "times>=2": (
                "{who} won {times:bout} for {total-lives:life/lives}",
                "{who} struck home {times:time} for {total-lives:life/lives}",
            ),
            "has:bout>=2": (
                "{who} won one bout for {lives:life/lives}",
                "{who} struck home once for {lives:life/lives}",
            ),
            "lives>=6": (
                "{who} tore {lives:life/lives} from {whom}",
                "{who} dealt a crushing blow worth {lives:life/lives}",
            ),
            "lives=1": ("{who} won the bout by a single life", "{who} had just the better of it"),
        },
    ),
    "bout.lost": Phrase(
        "Bout {bout} costs {whom} {lives:life/lives}",
        (
            "{who} hit back for {lives:life/lives}",
            "{whom} lost {lives:life/lives} in the attempt",
            "{who} answered with a blow worth {lives:life/lives}",
        ),
        contrary=True,
        when={
            "repeat": (),
            "times>=2": (
                "{who} hit back {times:time} for {total-lives:life/lives}",
                "{whom} lost {times:bout} at a cost of {total-lives:life/lives}",
            ),
        },
    ),
    "ties.again": Phrase("Bout {bout} is tied, and is rolled again"),
    "wiped-out.out": Phrase(
        "That is the end of {who}",
        ("that was the end of {who}", "nothing was left of {who}", "{who} was wiped out"),
    ),
    "plain-damage.lives": Phrase(
        "It costs {whom} {lives:life/lives}", ("{whom} lost {lives:life/lives}",)
    ),
    "healing.gains": Phrase(
        "Healed for {who}: {gained:life/lives}", ("{who} regained {gained:life/lives}",)
    ),
    # The new rules
    "casualties.dead": Phrase(
        "{who}: {lives:life/lives} lost, {dead:figure} killed",
        _DEAD,
        apart=True,
        when={
            "next=wiped-out.out": (),
            "!actor dead>=2": _KILLED,
            "!actor": ("{who} lost a figure to {by}",),
            "dead=1": _ONE_DEAD,
        },
    ),
    "casualties.hurt": Phrase("{who}: {lives:life/lives} lost, no figure killed"),
    "retreat.beaten": Phrase(
        "A retreat of {inches:inch/inches} for {who}, after losing {more:life/lives} to {fewer}",
        (
            "{who} fell back",
            "{who} gave ground",
            "{who} had to retreat",
            "{who} reeled back {inches:inch/inches}",
        ),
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
    "figure-lives.dies": Phrase("Figure {figure} of {who} is killed"),
    "figure-lives.toll": Phrase(
        "{who}: {dead} killed, {hurt} standing wounded",
        apart=True,
        when={"next=wiped-out.out": (), "dead=1": _ONE_DEAD, "dead>=2": _DEAD},
    ),
    "backing-away.backs": Phrase(
        "Figure {figure} of {who} backs away {inches:inch/inches}",
        ("{who} gave a little ground", "{who} yielded a little"),
        minor=True,
        when={"repeat": (), "times>=2": ("{who} had {times:figure} driven back",)},
    ),
    "backing-away.blocked": Phrase(
        "Figure {figure} of {who} cannot back away, and is killed",
        ("{who} had no room to back away", "{who} had nowhere to go"),
        when={"repeat": ()},
    ),
    "backing-away.unfought": Phrase("Bout {bout} is not fought: figure {figure} of {who} has gone"),
}

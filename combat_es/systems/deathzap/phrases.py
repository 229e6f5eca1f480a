"""How Deathzap's combats are told.

A unit's name may be singular or plural, so a unit is the subject of no verb that would differ,
except "was", which the teller makes agree.
A combat that ends in a retreat is told by the retreat alone, with both units' losses. In any
other, each side's bouts are one clause.
"""

from combat_es.kit import Phrase

_ONE_DEAD = ("{who} lost a figure", "it cost {who} a figure")
_DEAD = ("{who} lost {dead:figure}", "the fighting cost {who} {dead:figure}")
_KILLED = ("{who} lost {dead:figure} to {by}", "{by} cost {who} {dead:figure}")

_BY_THE_RETREAT: dict[str, tuple[str, ...]] = {"has:retreat.beaten !has:wiped-out": ()}

# In these, `who` retreats. It is the `actor` if it made the attack.
_RETREATS = {
    "has:wiped-out": ("{who} fell back", "{who} gave ground"),
    "actor dead>=1 cost>=1": (
        "{who} went in against {whom} and killed {cost:figure}, but lost {dead} and fell back",
        "{whom} threw back {who}, killing {dead:figure} and losing {cost}",
        "{whom} lost {cost:figure} in beating off {who}, who lost {dead}",
        "{who} tried to break {whom}, and retreated after trading {dead:figure} for {cost}",
    ),
    "actor dead>=1": (
        "{who} lost {dead:figure} in a failed attack on {whom}",
        "{whom} stood firm against {who}, who fell back {dead:figure} short",
        "{who} broke on {whom}, leaving {dead:figure} behind",
        "{whom} repelled {who} and killed {dead:figure}",
    ),
    "actor cost>=1": ("{whom} beat off {who} at the cost of {cost:figure}",),
    "actor fewer>=1": (
        "{whom} beat off {who}, taking {more:life/lives} for {fewer}",
        "{who} went at {whom} and came off worse, by {more:life/lives} to {fewer}",
    ),
    "actor": (
        "{who} lost {more:life/lives} in an attack on {whom}, and drew off",
        "{whom} met {who} with a blow worth {more:life/lives}, and held the ground",
        "{who} recoiled from {whom}, {more:life/lives} the poorer",
        "{whom} sent {who} reeling with the loss of {more:life/lives}",
        "an attack on {whom} only cost {who} {more:life/lives}",
    ),
    "dead>=1 cost>=1": (
        "{whom} drove back {who}, killing {dead:figure} and losing {cost}",
        "{whom} paid {cost:figure} to dislodge {who}, who lost {dead}",
        "{who} gave way before {whom}, having lost {dead:figure} and killed {cost}",
        "{whom} forced {who} back, and lost {cost:figure} to kill {dead}",
    ),
    "dead>=1": (
        "{whom} fell upon {who}, who lost {dead:figure} and gave ground",
        "{whom} cut down {dead:figure} in pushing back {who}",
        "{who} fell back before {whom}, leaving {dead:figure} dead",
        "{whom} stormed into {who}, killing {dead:figure} and driving off the rest",
    ),
    "cost>=1": ("{whom} pushed back {who} at the cost of {cost:figure}",),
    "fewer>=1": (
        "{whom} pushed back {who}, taking {more:life/lives} for {fewer}",
        "{whom} had the better of {who}, by {more:life/lives} to {fewer}",
    ),
}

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
        when={
            **_BY_THE_RETREAT,
            "again": ("{who} went at {whom} again", "{who} renewed the attack on {whom}"),
        },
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
            **_BY_THE_RETREAT,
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
            **_BY_THE_RETREAT,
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
        when={
            "!actor": (
                "{by} wiped {who} out",
                "{by} finished {who} off",
                "{by} made an end of {who}",
                "{by} overwhelmed {who}",
            )
        },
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
            **_BY_THE_RETREAT,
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
            "{whom} took {more:life/lives} from {who}, who gave ground",
            "{whom} pressed {who} back with a blow worth {more:life/lives}",
            "{who} lost {more:life/lives} to an attack by {whom}, and retreated",
            "{whom} bore down on {who}, who backed off {more:life/lives} the weaker",
        ),
        when=_RETREATS,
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

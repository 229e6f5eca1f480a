"""The teller's own words: for runs of exchanges, and for lines that are alike in every system.

They are not stored with a fight, so they serve old logs and plug-ins too.
"""

from combat_es.model.rulebook import Phrase
from projections.story.mentions import Facts, Mention, People, mention


def _told(*clauses: str, **when: tuple[str, ...]) -> Phrase:
    return Phrase("", clauses, when=when)


PHRASES = {
    # Exchanges that came to nothing
    "missed": _told(
        "{who} missed {whom}",
        "{who} failed to hit {whom}",
        "{who} could not hit {whom}",
        "{who} never touched {whom}",
        "{who} tried for {whom} in vain",
        "{who} had no luck against {whom}",
        "{who} went wide of {whom}",
        scattered=(
            "{who} missed",
            "{who} hit nothing",
            "{who} went wide",
            "{who} landed nothing",
            "{who} failed to connect",
            "{who} wasted their efforts",
            "{who} were off the mark",
        ),
        narrow=(
            "{who} only just missed {whom}",
            "{who} missed {whom} by a hair",
            "{who} very nearly hit {whom}",
        ),
        wide=(
            "{who} came nowhere near {whom}",
            "{who} missed {whom} badly",
            "{who} was well wide of {whom}",
            "{who} missed {whom} by a yard",
            "{who} never troubled {whom}",
            "{who} was no danger to {whom}",
        ),
    ),
    "foiled": _told(
        "{whom} held off {who}",
        "{whom} fended off {who}",
        "{whom} kept {who} at bay",
        "{whom} withstood {who}",
        parry=(
            "{whom} parried {who}",
            "{whom} turned {who}'s attack aside",
            "{who} ran into {whom}'s parry",
            "{whom} fended off {who}",
            "{who} could not get past {whom}'s guard",
        ),
        dodge=("{whom} dodged {who}", "{whom} slipped {who}'s attack", "{whom} evaded {who}"),
    ),
    "failed": _told(
        "{who} got nowhere with {whom}",
        "{who} made no headway against {whom}",
        "{who} made no impression on {whom}",
        damage=(
            "{whom} shrugged off {who}'s attack",
            "{who} hit {whom} harmlessly",
            "{who} could not hurt {whom}",
            "{whom} took no harm from {who}",
        ),
    ),
    "deadlock": _told(
        "{who} and {whom} fought to no effect",
        "neither {who} nor {whom} could hurt the other",
        "{who} and {whom} got nowhere with each other",
        "nothing was settled between {who} and {whom}",
        "{who} and {whom} did each other no harm",
    ),
    "lull": _told(
        "{who} got nowhere",
        "{who} tried in vain",
        "{who} hurt nobody",
        "nothing came of the efforts of {who}",
        "{who} had nothing to show for the effort",
    ),
    # Harm and healing
    "worn": _told(
        "{who} took {lost:health} from {whom}",
        "{whom} lost {lost:health} to {who}",
        "{who} wore {whom} down by {lost:health}",
        tally=("{who} dealt {whom} {lost:health}",),
    ),
    "hurt": _told(
        "{whom} lost {lost:health}",
        "{whom} was hurt for {lost:health}",
        ongoing=(
            "still {condition}, {whom} lost {lost:health}",
            "{whom} was still {condition} and lost {lost:health}",
        ),
        condition=("{condition} cost {whom} {lost:health}",),
        tally=("{by} dealt {lost:health} to {whom}", "{whom} took {lost:health}"),
        caused=(
            "{by} hurt {whom} for {lost:health}",
            "{whom} lost {lost:health} to {by}",
            "{by} cost {whom} {lost:health}",
        ),
    ),
    "felled": _told(
        "{whom} went down",
        "{whom} fell",
        caused=("{by} brought {whom} down", "{whom} fell to {by}"),
    ),
    "slain": _told(
        "{who} brought down {whom}", "{whom} fell to {who}", "{who} accounted for {whom}"
    ),
    "close": _told("{whom} was down to {left:health}", "{whom} hung on with {left:health}"),
    "unhurt": _told("{whom} came to no harm"),
    "healed": _told(
        "{whom} recovered {lost:health}", tally=("{whom} recovered from {lost:health}",)
    ),
    # Comings and goings
    "joined": _told(
        "{who} joined the fight",
        "{who} entered the fray",
        "{who} arrived on the scene",
        allied=("{who} came to the aid of {allies}", "{who} joined {allies}"),
    ),
    "hid": _told("{who} lay hidden"),
    "appeared": _told("{who} came out of hiding", "{who} came into view"),
    "vanished": _told("{who} slipped from sight"),
    "left": _told("{who} left the fight"),
    "out": _told("{who} dropped out of the fight"),
    "dead": _told("{who} was killed", "{who} died"),
    "destroyed": _told("{who} was destroyed"),
    "saved": _told("{who} went down, but lived"),
    "unconscious": _told("{who} fell unconscious"),
    "fled": _told("{who} fled"),
    "back": _told("{who} came back into the fight"),
    "changed-sides": _told("{who} changed sides"),
    "renamed": _told("{old} went by the name {new} from then on"),
    # Anything else
    "became": _told("{who} was {state}"),
    "ceased": _told("{who} was no longer {state}"),
    "rolled": _told("{who} rolled {total}", nobody=("the referee rolled {total}",)),
    "did": _told("{who} {deed}"),
}


def own_mention(key: str, facts: Facts, people: People, *, matters: bool = False) -> Mention:
    """A mention in the teller's own words. The caller gives all that its slots need."""
    made = mention(key, PHRASES[key], facts, people, matters=matters)
    assert made, f"{key} lacks a slot"
    return made

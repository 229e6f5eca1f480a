"""How WFRP's actions and outcomes are told. No clause guesses at a weapon or an injury."""

from combat_es.kit import Phrase, turns

_ATTACKS = {
    "attack": Phrase(
        "{who} attacks {whom}",
        (
            "{who} struck at {whom}",
            "{who} went for {whom}",
            "{who} aimed a blow at {whom}",
            "{who} lashed out at {whom}",
            "{who} attacked {whom}",
            "{who} came at {whom} with {their} {weapon}",
            "{who} turned {their} {weapon} on {whom}",
        ),
        when={
            "unaware": ("{who} came at {whom} unawares", "{who} struck at {whom} without warning"),
            "weapon=unarmed": ("{who} went for {whom} unarmed", "{who} lashed out at {whom}"),
            "again": (
                "{who} went for {whom} again",
                "{who} kept at {whom}",
                "{who} struck at {whom} once more",
                "{who} renewed the attack on {whom}",
            ),
        },
    ),
    "shoot": Phrase(
        "{who} shoots at {whom}",
        (
            "{who} shot at {whom}",
            "{who} let fly at {whom}",
            "{who} took a shot at {whom}",
            "{who} sent a shot at {whom}",
            "{who} shot at {whom} with {their} {with}",
        ),
        when={
            "into-melee": ("{who} risked a shot into the melee at {whom}",),
            "range=long": ("{who} tried a long shot at {whom}", "{who} shot at {whom} from afar"),
            "again": ("{who} shot at {whom} again", "{who} sent another shot at {whom}"),
        },
    ),
    "aim": Phrase(
        "{who} takes aim",
        ("{who} took aim", "{who} lined up {their} next attack", "{who} took a moment to aim"),
    ),
    "charge": Phrase(
        "{who} charges {whom}",
        (
            "{who} charged {whom}",
            "{who} rushed at {whom}",
            "{who} bore down on {whom}",
            "{who} came charging at {whom}",
            "{who} charged {yards:yard} at {whom}",
        ),
    ),
    "swift-attack": Phrase(
        "{who} makes a swift attack on {whom}",
        ("{who} struck swiftly at {whom}", "{who} made a swift attack on {whom}"),
        when={
            "has:to-hit>=2": (
                "{who} rained blows on {whom}",
                "{who} set about {whom} with a flurry of blows",
                "{who} struck again and again at {whom}",
            )
        },
    ),
    "all-out-attack": Phrase(
        "{who} attacks {whom} all out",
        (
            "{who} went all out at {whom}",
            "{who} threw everything at {whom}",
            "{who} flew at {whom} with no thought of defence",
            "{who} dropped {their} guard to go for {whom}",
        ),
    ),
    "guarded-attack": Phrase(
        "{who} makes a guarded attack on {whom}",
        (
            "{who} struck warily at {whom}",
            "{who} tried a cautious blow at {whom}",
            "{who} probed at {whom} from behind {their} guard",
        ),
    ),
    "free-attack": Phrase(
        "{who} has a free attack on {whom}",
        (
            "{who} took a free swing at {whom}",
            "{who} snatched a free blow at {whom}",
            "{who} seized the chance of a blow at {whom}",
        ),
    ),
    "feint": Phrase(
        "{who} feints at {whom}",
        (
            "{who} feinted at {whom}",
            "{who} tried a feint on {whom}",
            "{who} tried to wrong-foot {whom}",
        ),
    ),
    "manoeuvre": Phrase(
        "{who} tries to drive {whom} back",
        ("{who} pressed {whom}", "{who} crowded in on {whom}", "{who} tried to drive {whom} back"),
    ),
}

_OTHER_ACTIONS = {
    "start": Phrase(
        "The fight starts", ("{due} had the first move", "the first move fell to {due}")
    ),
    "parrying-stance": Phrase(
        "{who} takes a parrying stance",
        (
            "{who} stood ready to parry",
            "{who} settled into a parrying stance",
            "{who} put up {their} guard",
        ),
    ),
    "defensive-stance": Phrase(
        "{who} takes a defensive stance",
        (
            "{who} went on the defensive",
            "{who} thought only of defence",
            "{who} closed up {their} guard",
        ),
    ),
    "delay": Phrase(
        "{who} delays",
        ("{who} waited for an opening", "{who} bided {their} time", "{who} hung back to watch"),
    ),
    "move": Phrase(
        "{who} moves",
        ("{who} shifted ground", "{who} changed position", "{who} moved to a new spot"),
        when={
            "yards": ("{who} moved {yards:yard}", "{who} covered {yards:yard}"),
            "terrain=difficult": ("{who} picked {their} way over difficult ground",),
        },
    ),
    "disengage": Phrase(
        "{who} disengages",
        ("{who} broke away", "{who} backed out of reach", "{who} broke away from {whom}"),
    ),
    "run": Phrase(
        "{who} runs",
        ("{who} broke into a run", "{who} set off at a run", "{who} ran"),
        when={"yards": ("{who} ran {yards:yard}", "{who} sprinted {yards:yard}")},
    ),
    "jump": Phrase(
        "{who} jumps",
        ("{who} made a leap", "{who} jumped"),
        when={"yards": ("{who} leapt {yards:yard}",)},
    ),
    "stand": Phrase("{who} stands up", ("{who} got up", "{who} scrambled up")),
    "ready": Phrase(
        "{who} readies",
        ("{who} readied {their} gear",),
        when={
            "with !with=unarmed": ("{who} readied {their} {with}", "{who} took up {their} {with}"),
            "with": ("{who} put up {their} fists",),
            "has:ready.drawn": ("{who} changed weapons", "{who} drew another weapon"),
            "text": ('{who} readied "{text}"',),
        },
    ),
    "ready.drawn": Phrase("{who}'s weapon is now {weapon}"),
    "reload": Phrase(
        "{who} reloads",
        ("{who} reloaded", "{who} stopped to reload", "{who} reloaded {their} {with}"),
    ),
    "other": Phrase(
        "{who} tries something",
        ("{who} saw to something else", "{who} tried something else"),
        when={"text": ('{who} declared "{text}"',)},
    ),
    "fortune": Phrase(
        "{who} spends a fortune point",
        ("{who} spent a fortune point", "{who} called on fortune", "{who} drew on {their} luck"),
    ),
}

_BLOWS = {
    # A hit may yet be parried, so it is told by what comes of it.
    "to-hit.hit": Phrase(
        "{who} hits {whom} on the {location}",
        when={"!next": ("the attack was on its mark", "{their} aim was good")},
    ),
    "to-hit.miss": Phrase(
        "{who} misses",
        (
            "{who} missed",
            "{who} found only air",
            "the blow went wide",
            "{who} failed to connect",
            "nothing came of it",
            "the blow never landed",
        ),
        narrow=("{who} missed by a hair", "the blow fell just short", "{who} missed by inches"),
        wide=(
            "{who} missed wildly",
            "the blow went nowhere near",
            "{who} missed by a yard",
            "{who} misjudged it badly",
            "{who} never came close",
        ),
        contrary=True,
        when={
            "!nth repeat": (),
            "times>=2 !has:to-hit.hit": (
                "not one blow landed",
                "{who} missed every time",
                "every blow went wide",
            ),
            "nth !has:to-hit.hit": (),
            "nth narrow": ("the {nth} blow missed by a hair",),
            "nth wide": ("the {nth} blow went nowhere near", "the {nth} blow was wild"),
            "nth": ("the {nth} blow went wide", "the {nth} blow found only air"),
            "after=fortune-reroll.spent": ("{who} still missed", "{who} missed all the same"),
            "action=shoot narrow": ("the shot missed by a hair", "{who} missed by inches"),
            "action=shoot wide": (
                "the shot went nowhere near",
                "the shot flew wild",
                "{who} missed badly",
                "{who} missed by yards",
            ),
            "action=shoot": (
                "the shot went wide",
                "{who} missed",
                "the shot flew past",
                "{who} failed to hit",
            ),
        },
    ),
    "helpless-target.hit": Phrase(
        "{whom} is helpless, and is hit on the {location}",
        ("{whom} could do nothing to stop it", "{whom} had no defence at all"),
    ),
    "stunned-defence.none": Phrase("{who} is stunned, and can neither parry nor dodge"),
    "surprised-defence.none": Phrase("{who} is surprised, and can neither parry nor dodge"),
    "defences.parry-used": Phrase("{who} has already used this round's one parry"),
    "defences.next-round": Phrase(
        "{who} has already parried this round, so the stance gives no parry until the next"
    ),
    "buying-a-defence.bought": Phrase(
        "{who} spends a fortune point on a {what}", ("{who} spent a fortune point on a {what}",)
    ),
    "parry.made": Phrase(
        "{who} parries",
        (
            "{who} parried",
            "{who} turned the blow aside",
            "{who} knocked the blow away",
            "{who} met it with a parry",
        ),
        narrow=(
            "{who} parried by a hair",
            "{who} only just turned the blow",
            "{who} parried at the last instant",
        ),
        wide=("{who} parried with ease", "{who} swatted the blow aside"),
        contrary=True,
        when={
            "nth-to-hit": (
                "{who} parried the {nth-to-hit} blow",
                "{who} turned the {nth-to-hit} blow aside",
            ),
            "after=fortune-reroll.spent": ("{who} parried after all",),
        },
    ),
    "parry.failed": Phrase(
        "{who} fails to parry",
        ("{who} parried too late", "{who} failed to parry", "{who} could not turn the blow"),
        narrow=("{who} parried an instant too late", "{who} very nearly parried"),
        wide=("{who} parried empty air", "{who} botched the parry"),
        minor=True,
        when={"nth-to-hit": (), "after=fortune-reroll.spent": ("but {who} still could not parry",)},
    ),
    "dodge.made": Phrase(
        "{who} dodges",
        (
            "{who} dodged",
            "{who} ducked out of the way",
            "{who} twisted clear",
            "{who} slipped the blow",
        ),
        narrow=("{who} dodged by a hair", "{who} only just got clear"),
        wide=("{who} dodged with ease", "{who} stepped neatly aside"),
        contrary=True,
        when={
            "nth-to-hit": (
                "{who} dodged the {nth-to-hit} blow",
                "{who} slipped the {nth-to-hit} blow",
            ),
            "after=fortune-reroll.spent": ("{who} dodged after all",),
        },
    ),
    "dodge.failed": Phrase(
        "{who} fails to dodge",
        ("{who} dodged too late", "{who} could not get clear", "{who} failed to dodge"),
        narrow=("{who} very nearly got clear", "{who} dodged an instant too late"),
        wide=("{who} dodged the wrong way", "{who} botched the dodge"),
        minor=True,
        when={
            "nth-to-hit": (),
            "after=fortune-reroll.spent": ("but {who} still could not get clear",),
        },
    ),
}

_WOUNDS = {
    "fury.confirmed": Phrase(
        "Ulric's Fury gives {who} more damage",
        ("Ulric's Fury was behind it", "Ulric's Fury was in it"),
        when={"nth-to-hit": ("Ulric's Fury was upon {who}",)},
    ),
    "fury.failed": Phrase("No fury for {who}"),
    "damage.wounds": Phrase(
        "{whom} loses {lost:wound}",
        (
            "{who} caught {whom} in the {location} for {lost:wound}",
            "{whom} took {lost:wound} to the {location} from {who}",
            "{who} hit {whom} in the {location} for {lost:wound}",
            "{who} found {whom}'s {location} for {lost:wound}",
            "{who} dealt {whom} {lost:wound} to the {location}",
            "{who} struck {whom}'s {location} for {lost:wound}",
        ),
        when={
            "next=critical.kills": (),
            "nth-to-hit": (
                "the {nth-to-hit} blow caught {whom} in the {location} for {lost:wound}",
                "the {nth-to-hit} blow found {whom}'s {location} for {lost:wound}",
            ),
            "repeat": (),
            "next=critical.effect|critical.applied": (),
            "action=cast": (
                "{who}'s {text} cost {whom} {total-lost:wound}",
                "{who} hit {whom} with {text} for {total-lost:wound}",
                "{whom} lost {total-lost:wound} to {who}'s {text}",
                "{whom} lost {total-lost:wound}",
            ),
            "times>=2": (
                "{who} hit {whom} {times:time} for {total-lost:wound}",
                "{who} landed {times:blow} on {whom} for {total-lost:wound}",
            ),
            "emptied lost=1": ("{who} took {whom}'s last wound",),
            "emptied": (
                "{who} took {whom}'s last {lost:wound}",
                "{who} left {whom} with no wounds to lose",
                "{who}'s hit to the {location} took the last of {whom}'s wounds",
            ),
            "action=shoot": (
                "{who} shot {whom} in the {location} for {lost:wound}",
                "{who}'s shot found {whom}'s {location} for {lost:wound}",
                "{who} hit {whom} in the {location} for {lost:wound}",
                "{who} caught {whom} in the {location} for {lost:wound}",
            ),
            "heavy": (
                "{who} dealt {whom} a grievous {lost:wound} to the {location}",
                "{who}'s savage blow to the {location} cost {whom} {lost:wound}",
                "{who} tore into {whom}'s {location} for {lost:wound}",
            ),
            "light": (
                "{who} clipped {whom} for {lost:wound}",
                "{who} grazed {whom} for {lost:wound}",
                "{who} nicked {whom} for {lost:wound}",
                "{who} just caught {whom} for {lost:wound}",
            ),
        },
    ),
    "damage.beyond": Phrase("{whom} has no wounds left to lose"),
    "damage.none": Phrase(
        "{whom} is not hurt",
        (
            "{whom} shrugged off a hit to the {location}",
            "a hit to the {location} did {whom} no harm",
            "{whom} took it on the {location} unharmed",
        ),
        contrary=True,
        when={
            "nth-to-hit": (
                "{whom} shrugged off the {nth-to-hit} blow",
                "the {nth-to-hit} blow did no harm",
            )
        },
    ),
    "damage.harmless": Phrase(
        "No roll for damage could hurt {whom}",
        ("a hit to the {location} could do {whom} no harm", "{whom} hardly noticed the hit"),
        contrary=True,
        when={"repeat": ()},
    ),
    "critical.effect": Phrase(
        "{whom} suffers critical effect {effect} to the {location} (look it up)",
        (
            "{who} dealt {whom} a critical hit to the {location}",
            "{whom} took a critical hit to the {location}",
            "{who} scored a critical hit on {whom}'s {location}",
        ),
        when={
            "repeat": (),
            "has:critical.kills": (),
            "times>=2": ("{whom} took {times:critical hit}",),
            "indirect": ("the injury was critical",),
            "action=cast": (
                "{who}'s {text} dealt {whom} a critical hit",
                "{whom} took a critical hit to the {location}",
            ),
            "after=damage.wounds nth-to-hit": ("it was a critical hit",),
            "after=damage.wounds": (
                "{who} took {whom}'s last wounds with a critical hit",
                "{who}'s critical hit to the {location} took {whom}'s last wounds",
            ),
        },
    ),
    "critical.kills": Phrase(
        "{whom} is killed by critical effect {effect} to the {location}",
        (
            "{who} killed {whom} with a hit to the {location}",
            "{whom} fell dead from {who}'s hit to the {location}",
            "{who} struck {whom} dead",
            "{who} finished {whom} with a hit to the {location}",
        ),
        when={
            "indirect": ("{whom} died",),
            "action=cast": ("{who} killed {whom} with {text}", "{whom} fell dead"),
            "nth-to-hit": ("the {nth-to-hit} blow killed {whom} with a hit to the {location}",),
            "action=shoot": (
                "{who} shot {whom} dead",
                "{who} killed {whom} with a hit to the {location}",
            ),
        },
    ),
    "critical.deadly": Phrase(
        "Critical effect {effect} to the {location} would kill {whom}",
        ("{who}'s hit to the {location} should have killed {whom}",),
        apart=True,
        when={
            "indirect": ("it should have killed {whom}",),
            "after=damage.wounds": (
                "it should have killed {whom}",
                "that ought to have been the end of {whom}",
            ),
        },
    ),
    "critical.set": Phrase(
        "{who} is killed by critical effect {effect}", ("{who} died of a critical hit",)
    ),
    "fate.spent": Phrase(
        "{who} loses a fate point, and is out but alive",
        (
            "a fate point carried {who} out of the fight alive",
            "fate let {who} live to fight another day",
        ),
        contrary=True,
    ),
}

_TESTS = {
    "test.passed": Phrase(
        "{who} succeeds, by {degrees:degree}",
        ("{who} succeeded", "{who} managed it", "{who} pulled it off"),
        narrow=("{who} only just managed it", "{who} scraped through"),
        wide=("{who} made it look easy", "{who} succeeded handsomely"),
    ),
    "test.failed": Phrase(
        "{who} fails",
        ("{who} failed", "{who} could not manage it"),
        narrow=("{who} fell just short", "{who} failed by a whisker"),
        wide=("{who} made a mess of it", "{who} never came close"),
        when={"after=fortune-reroll.spent": ("{who} still failed",)},
        contrary=True,
    ),
    "opposed.alone": Phrase("Only {who} passes the opposed test"),
    "opposed.failed": Phrase("{who} fails, and so cannot win the opposed test"),
    "opposed.unmatched": Phrase("{who} wins the opposed test, whatever {whom} rolls"),
    "opposed.better": Phrase("{who} wins the opposed test, by {more:degree} to {less}"),
    "opposed-tie.stalemate": Phrase("The opposed test is a stalemate"),
    "opposed-tie.again": Phrase("The opposed test is tied: both roll again"),
    "other.won": Phrase(
        "{who} gets the better of {whom}", ("{who} got the better of {whom}", "{who} outdid {whom}")
    ),
    "other.lost": Phrase(
        "{whom} holds out",
        ("{whom} held out", "{who} could not get the better of {whom}"),
        contrary=True,
    ),
    "feint.opening": Phrase(
        "{whom} can neither parry nor dodge if {who} attacks next",
        ("{whom} fell for it", "{whom} took the bait", "{whom} left an opening"),
    ),
    "feint.failed": Phrase(
        "{whom} is not fooled",
        ("{whom} would not be drawn", "{whom} did not take the bait", "it made no opening"),
        contrary=True,
    ),
    "manoeuvre.pushed": Phrase(
        "{whom} gives 2 yards",
        ("{whom} gave ground", "{whom} fell back two yards", "{whom} had to give way"),
    ),
    "manoeuvre.followed": Phrase(
        "{whom} gives 2 yards, and {who} follows",
        ("{whom} gave ground with {who} close behind", "{who} gained two yards of ground"),
    ),
    "manoeuvre.blocked": Phrase(
        "{whom} has nowhere to go",
        ("{whom} had nowhere to go", "there was no room to give"),
        contrary=True,
    ),
    "manoeuvre.failed": Phrase(
        "{whom} holds ground",
        ("{whom} gave no ground", "{whom} stood firm", "{whom} would not budge"),
        contrary=True,
    ),
}

_TURNS = {
    "distances.moved": Phrase("{who} covers {yards:yard}"),
    "unmeasured-move.at-most": Phrase("{who} covers up to {yards:yard}"),
    "aim-and-feint.aim": Phrase("{who} loses the aim"),
    "aim-and-feint.feint": Phrase("{who} loses the opening that the feint made"),
    "delay.taken": Phrase("{who} uses the half action held in reserve"),
    "clash.first": Phrase(
        "{who} acts before {whom}",
        ("{who} got in ahead of {whom}", "{who} beat {whom} to it"),
        minor=True,
    ),
    "clash.waits": Phrase(
        "{who} does not get in before {whom}, and keeps the half action",
        ("{who} could not get in ahead of {whom}", "{who} failed to beat {whom} to it"),
        contrary=True,
    ),
    "fortune-reroll.spent": Phrase(
        "{who} fails, and spends a fortune point to roll again",
        (
            "but {who} needed a fortune point for a second try",
            "but {who} had to call on fortune for another try",
        ),
        when={
            "repeat": (),
            "times>=2": ("{who} spent {times:fortune point} on second tries",),
            "next=to-hit.miss|parry.failed|dodge.failed|test.failed": (
                "{who} spent a fortune point on a second try",
            ),
        },
    ),
    "fortune.bought": Phrase(
        "{who} gains one more {what}",
        ("{who} gained an extra {what}", "{who} had one more {what} in hand"),
    ),
    "fortune.initiative": Phrase(
        "{who} now has initiative {initiative}", ("{who} quickened {their} pace",)
    ),
}

PHRASES = turns.PHRASES | _ATTACKS | _OTHER_ACTIONS | _BLOWS | _WOUNDS | _TESTS | _TURNS

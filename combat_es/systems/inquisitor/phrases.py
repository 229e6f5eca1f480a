"""How Inquisitor's actions and outcomes are told. No clause guesses at a weapon or an injury."""

from combat_es.kit import Phrase

_ACTIONS = {
    "turn.to-come": Phrase("{who} has not yet had a turn this round"),
    "turn.all-taken": Phrase("Everyone has had a turn, so the next `turn` begins a new round"),
    "turn": Phrase(
        "{who} begins a turn",
        when={
            "aside>=1": (
                "{who} stood ready for trouble",
                "{who} kept something in reserve",
                "{who} stayed on guard",
            )
        },
    ),
    "initiate": Phrase(
        "{who} initiates combat with {whom}",
        (
            "{who} closed with {whom}",
            "{who} went for {whom}",
            "{who} came at {whom}",
            "{who} squared up to {whom}",
            "{who} moved in on {whom}",
        ),
        when={
            "has:first-blow.attack": (
                "{who} went for {whom}",
                "{who} came at {whom}",
                "{who} sprang at {whom}",
                "{who} attacked {whom}",
            )
        },
    ),
    "attack": Phrase(
        "{who} attacks {whom}",
        (
            "{who} struck at {whom}",
            "{who} pressed the attack on {whom}",
            "{who} followed up against {whom}",
            "{who} kept at {whom}",
        ),
    ),
    "disarm": Phrase(
        "{who} tries to disarm {whom}",
        ("{who} tried to disarm {whom}", "{who} went for {whom}'s weapon"),
    ),
    "punt": Phrase(
        "{who} punts {whom}",
        ("{who} tried to knock {whom} back", "{who} tried to send {whom} flying"),
    ),
    "feint": Phrase(
        "{who} feints at {whom}", ("{who} feinted at {whom}", "{who} tried a feint on {whom}")
    ),
    "stance": Phrase(
        "{who} changes stance",
        ("{who} settled into the {kind} stance", "{who} took the {kind} stance"),
        when={"kind=none": ("{who} dropped {their} stance", "{who} gave up {their} stance")},
    ),
    "move": Phrase(
        "{who} moves",
        ("{who} shifted ground", "{who} changed position", "{who} moved at a walk"),
        when={
            "pace=run": ("{who} ran", "{who} broke into a run"),
            "pace=sprint": ("{who} sprinted", "{who} ran flat out"),
        },
    ),
    "stand": Phrase("{who} stands up", ("{who} got up", "{who} scrambled up")),
    "pick-up": Phrase(
        "{who} takes up a weapon", ("{who} took up a weapon", "{who} snatched up a weapon")
    ),
    "other": Phrase(
        "{who} takes an action",
        ("{who} saw to something else",),
        when={"text": ('{who} declared "{text}"',)},
    ),
}

_TURNS = {
    "set-aside.kept": Phrase("{who} sets {dice:die/dice} aside"),
    "action-dice.gained": Phrase("{who} has {actions:action}"),
    "one-action.gained": Phrase("{who} has the one action that any roll gives"),
    "alertness-forgone.forgone": Phrase("{who} starts the combat, so always-alert lends no die"),
    "always-alert.lent": Phrase(
        "{who} is always alert, and counts as having a die set aside",
        ("{who} had been expecting it", "{who} saw it coming"),
        contrary=True,
        minor=True,
    ),
}

_STANCE_LOST = Phrase(
    "{who} loses the {stance} stance",
    ("{who} came out of the {stance} stance", "{who} lost the {stance} stance"),
    minor=True,
)

_STANCES = {
    "stance.taken": Phrase("{who} takes the {stance} stance"),
    "combining-a-stance.paid": Phrase(
        "{who} pays an action for the stance, which cannot be combined with a blow"
    ),
    "stance.dropped": Phrase("{who} is in no stance"),
    "swift-footwork.keeps": Phrase("{who} keeps the {stance} stance at a run, by swift footwork"),
    "losing-a-stance.lost": _STANCE_LOST,
    "rooted-stance.lost": _STANCE_LOST,
    "unarmed.lost": _STANCE_LOST,
    "deceptive-stance.cancels": Phrase(
        "{who}'s deceptive stance cancels {whom}'s {stance} stance",
        ("{who}'s deceptive stance gave nothing away",),
        minor=True,
    ),
}

# Who won the initiative shows in who strikes first.
_INITIATIVE = {
    "initiative.rolled": Phrase("{who} has initiative {initiative}"),
    "initiative.won": Phrase("{who} takes the initiative"),
    "initiative.certain": Phrase("{who} takes the initiative, whatever the dice"),
    "initiative-tie.won": Phrase("The totals are equal, and the tie goes to {who}"),
    "initiative-tie.again": Phrase(
        "The totals are equal: both roll again",
        ("for a moment neither found a gap",),
        contrary=True,
        minor=True,
        when={"repeat": ()},
    ),
    "first-blow.attack": Phrase(
        "{who} attacks",
        when={"!actor": ("but {who} struck first", "but {who} got in first with an attack")},
    ),
    "first-blow.disarm": Phrase(
        "{who} tries to disarm {whom}",
        ("{who} tried to disarm {whom}", "{who} went for {whom}'s weapon"),
        when={"!actor": ("but {who} went for {whom}'s weapon first",)},
    ),
    "first-blow.punt": Phrase(
        "{who} punts",
        ("{who} tried to knock {whom} back", "{who} tried to send {whom} flying"),
        when={"!actor": ("but {who} got in first with a punt",)},
    ),
    "first-blow.feint": Phrase(
        "{who} feints",
        ("{who} opened with a feint", "{who} showed a false blow"),
        when={"!actor": ("but {who} got in first with a feint",)},
    ),
    "first-blow.hold": Phrase(
        "{who} holds back",
        ("{who} held back", "{who} let the moment pass"),
        contrary=True,
        when={
            "!actor": (
                "{who} took the initiative and held back",
                "{who} won the initiative only to hold back",
            )
        },
    ),
    "first-blow.cannot-pay": Phrase(
        "{who} has no action or set-aside die to strike with, and holds",
        (
            "{who} won the initiative with no blow left to strike",
            "{who} proved the quicker to no purpose",
            "{who} took the initiative with no way to use it",
        ),
        when={
            "actor": ("but {who} had no blow left to strike", "but {who} could not follow through")
        },
    ),
}

_EVADING = "after=sidestep.made|dodge.made"

_BLOWS = {
    # A hit may yet be blocked or parried, so it is told by what comes of it.
    "to-hit.hit": Phrase(
        "{who} hits",
        when={
            "!next": ("the blow was on its mark",),
        },
    ),
    "to-hit.miss": Phrase(
        "{who} misses",
        (
            "but {who} missed",
            "but the blow went wide",
            "but {who} found only air",
            "but nothing came of it",
        ),
        narrow=("but {who} missed by a hair", "but the blow fell just short"),
        wide=(
            "but {who} missed by a yard",
            "but the blow went nowhere near",
            "but {who} misjudged it badly",
        ),
        when={
            f"{_EVADING} narrow": ("the blow missed by a hair",),
            _EVADING: ("the blow went past", "the blow found only air"),
        },
    ),
    "opening.made": Phrase(
        "{whom} defends on half WS if {who} strikes next",
        ("{whom} fell for it", "{whom} took the bait", "{whom} left an opening"),
    ),
    "opening.used": Phrase("{whom} is open after the feint"),
    "grip.held": Phrase(
        "{who} keeps hold of the weapon",
        ("{who} kept {their} grip", "{who} held on to {their} weapon"),
        narrow=("{who} barely kept {their} grip", "{who} only just held on"),
        contrary=True,
    ),
    "grip.dropped": Phrase(
        "{who} drops the weapon",
        ("{who} dropped {their} weapon", "{who} lost hold of {their} weapon"),
    ),
    "grip.taken": Phrase(
        "{whom} takes {who}'s weapon",
        (
            "{who} lost {their} weapon to {whom}",
            "{whom} twisted the weapon away from {who}",
        ),
    ),
    "taken-weapon.wielded": Phrase("{who} is armed with it, as {weapon}"),
    "taken-weapon.kept": Phrase("{who} keeps it, and can use it by with={weapon}"),
}

_DEFENCES = {
    "defences.chosen": Phrase("{who} will {defence}"),
    "defences.none": Phrase(
        "{who} does not defend",
        when={
            "next=to-hit.hit has:damage.injures": (
                "{who} made no defence",
                "{who} did nothing to stop it",
            )
        },
        minor=True,
    ),
    "block.made": Phrase(
        "{who} blocks",
        ("{who} blocked", "{who} got {their} weapon in the way"),
        narrow=("{who} blocked just in time", "{who} barely blocked"),
        wide=("{who} blocked with ease", "{who} stopped the blow dead"),
        contrary=True,
    ),
    "block.failed": Phrase(
        "{who} fails to block",
        ("{who} failed to block", "{who} blocked too late"),
        narrow=("{who} very nearly blocked", "{who} blocked an instant too late"),
        wide=("{who} botched the block", "{who} never came near to blocking"),
        minor=True,
    ),
    "parry.made": Phrase(
        "{who} parries",
        ("{who} parried", "{who} turned the blow aside", "{who} deflected the blow"),
        narrow=("{who} parried just in time", "{who} barely turned the blow"),
        wide=("{who} parried with ease", "{who} flicked the blow aside"),
        contrary=True,
    ),
    "parry.failed": Phrase(
        "{who} fails to parry",
        ("{who} failed to parry", "{who} parried too late"),
        narrow=("{who} very nearly parried", "{who} parried an instant too late"),
        wide=("{who} parried empty air", "{who} botched the parry"),
        minor=True,
    ),
    "sidestep.made": Phrase(
        "{who} sidesteps, which makes the blow harder to land",
        ("{who} stepped aside", "{who} slipped to one side"),
        narrow=("{who} edged aside", "{who} shifted a little"),
        wide=("{who} stepped smartly aside", "{who} glided aside"),
        minor=True,
        when={
            "next=to-hit.hit": (
                "{who} stepped aside in vain",
                "{who} could not step far enough aside",
            )
        },
    ),
    "sidestep.level": Phrase("{who} neither gains nor loses by the sidestep"),
    "sidestep.failed": Phrase(
        "{who} sidesteps into the blow",
        ("{who} stepped the wrong way", "{who} misjudged the sidestep"),
        narrow=("{who} stepped a shade too late",),
        wide=("{who} blundered into the path of the blow",),
        minor=True,
    ),
    "dodge.made": Phrase(
        "{who} dodges, which makes the blow harder to land",
        ("{who} ducked", "{who} twisted away"),
        narrow=("{who} flinched back", "{who} leaned a little away"),
        wide=("{who} leapt aside", "{who} whirled away"),
        minor=True,
        when={"next=to-hit.hit": ("{who} dodged in vain", "{who} could not twist far enough away")},
    ),
    "dodge.failed": Phrase(
        "{who} gains nothing by the dodge",
        ("{who} dodged too late", "{who} gained nothing by dodging"),
        minor=True,
    ),
}

_RIPOSTES = {
    "riposte.earned-by-roll": Phrase("{who} may riposte, as the roll is under half of {needed}"),
    "riposte.missed-by-roll": Phrase("No riposte, as the roll is not under half of {needed}"),
    "riposte.earned-by-margin": Phrase(
        "{who} may riposte, as the parry passed by less than half of {needed}"
    ),
    "riposte.missed-by-margin": Phrase(
        "No riposte, as the parry did not pass by less than half of {needed}"
    ),
    "riposte.attack": Phrase(
        "{who} ripostes with an attack",
        ("{who} riposted", "{who} struck straight back", "{who} answered with a riposte"),
    ),
    "riposte.disarm": Phrase(
        "{who} ripostes with a disarm",
        ("{who} riposted at {whom}'s weapon", "{who} at once tried to disarm {whom}"),
    ),
    "riposte.punt": Phrase(
        "{who} ripostes with a punt",
        ("{who} answered with a punt", "{who} at once tried to knock {whom} back"),
    ),
    "riposte.feint": Phrase(
        "{who} ripostes with a feint", ("{who} answered with a feint", "{who} feinted in reply")
    ),
    "riposte.hold": Phrase(
        "{who} declines the riposte", ("{who} let the riposte go", "{who} chose not to strike back")
    ),
}

_UNHURT = (
    "{whom} took no harm from the hit",
    "the hit did {whom} no harm",
    "{whom} shrugged off the hit",
)
_UNLESS_OUT: dict[str, tuple[str, ...]] = {"has:system-shock.out": (), "has:consciousness.lost": ()}

_INJURY = {
    "critical.struck": Phrase("A critical hit: the damage dice count double"),
    "location.found": Phrase("It lands on {whom}'s {location}"),
    "damage.injures": Phrase(
        "{whom} takes {damage:point} of injury",
        (
            "{whom} took {damage:point} of injury to the {location}",
            "{who} caught {whom} in the {location} for {damage:point}",
            "{who} dealt {whom} {damage:point} to the {location}",
            "{who} hit {whom}'s {location} for {damage:point}",
        ),
        when={
            # Or it would seem that the first shot's fall did the harm.
            "action=shoot repeat": (
                "another shot hit {whom} in the {location} for {damage:point}",
                "the next shot to land took {whom} in the {location} for {damage:point}",
            ),
            "has:critical.struck": (
                "{who}'s critical hit to the {location} dealt {whom} {damage:point} of injury",
                "{whom} took a critical hit to the {location} for {damage:point}",
            ),
            "damage>=12 action=shoot": (
                "{who} put a shot through {whom}'s {location} for {damage:point}",
                "{whom} took a terrible {damage:point} of injury to the {location}",
            ),
            "damage>=12": (
                "{who} smashed into {whom}'s {location} for {damage:point}",
                "{whom} took a terrible {damage:point} of injury to the {location}",
            ),
            "damage<=2": (
                "{who} clipped {whom}'s {location} for {damage:point}",
                "{whom} got off with {damage:point} of injury to the {location}",
            ),
        },
    ),
    "damage.turned": Phrase("{whom} is not hurt", _UNHURT, contrary=True),
    "damage.harmless": Phrase("No roll for damage could hurt {whom}", _UNHURT, contrary=True),
    "injury-levels.raised": Phrase(
        "The injury to {who}'s {location} goes up {levels:level}, and is now {level}",
        minor=True,
        when={
            "level=crippled": ("the injury was crippling",),
            "level=serious|acute": ("the injury was {level}",),
        },
    ),
    "system-shock.withstood": Phrase(
        "{who} withstands system shock",
        ("{who} fought off the shock", "{who} withstood the shock"),
        narrow=("{who} only just fought off the shock",),
        contrary=True,
        minor=True,
    ),
    "system-shock.out": Phrase(
        "{who} is put out by system shock", ("{who} collapsed in shock", "{who} went down in shock")
    ),
    "consciousness.lost": Phrase(
        "{who} passes out, with an injury total above consciousness",
        ("{who} passed out from {their} injuries", "{who} sank down senseless"),
    ),
    "knockback.pushed": Phrase(
        "{who} is knocked back {yards:yard}",
        ("{who} reeled back {yards:yard}", "{who} staggered back {yards:yard}"),
        when=_UNLESS_OUT,
    ),
    "knockback.unmoved": Phrase(
        "{who} is not moved", ("{who} did not give an inch",), contrary=True, when=_UNLESS_OUT
    ),
    "footing.stands": Phrase(
        "{who} stays upright",
        narrow=("{who} barely kept {their} feet", "{who} only just stayed upright"),
        when=_UNLESS_OUT,
    ),
    "footing.falls": Phrase(
        "{who} falls prone", ("{who} fell", "{who} went sprawling"), when=_UNLESS_OUT
    ),
    "soft-stance.falls": Phrase(
        "{who} goes with the blow, and falls prone",
        ("{who} folded to the ground", "{who} rolled to the ground"),
        when=_UNLESS_OUT,
    ),
}

PHRASES = _ACTIONS | _TURNS | _STANCES | _INITIATIVE | _BLOWS | _DEFENCES | _RIPOSTES | _INJURY

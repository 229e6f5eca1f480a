"""How Inquisitor's actions and outcomes are told."""

from combat_es.kit import Phrase

_ACTIONS = {
    "turn": Phrase(
        "{who} begins a turn",
        when={"aside>=1": ("{who} stood ready for a fight", "{who} kept something in reserve")},
    ),
    "initiate": Phrase(
        "{who} initiates combat with {whom}",
        ("{who} closed with {whom}", "{who} went for {whom}", "{who} came at {whom}"),
    ),
    "attack": Phrase(
        "{who} attacks {whom}",
        ("{who} struck at {whom}", "{who} pressed the attack on {whom}", "{who} swung at {whom}"),
    ),
    "disarm": Phrase(
        "{who} tries to disarm {whom}",
        ("{who} tried to disarm {whom}", "{who} moved to disarm {whom}"),
    ),
    "punt": Phrase("{who} punts {whom}", ("{who} shoved at {whom}", "{who} drove at {whom}")),
    "feint": Phrase(
        "{who} feints at {whom}", ("{who} feinted at {whom}", "{who} showed {whom} a false blow")
    ),
    "stance": Phrase(
        "{who} changes stance",
        ("{who} settled into the {kind} stance", "{who} took the {kind} stance"),
        when={"kind=none": ("{who} dropped {their} stance", "{who} gave up {their} stance")},
    ),
    "move": Phrase(
        "{who} moves",
        ("{who} moved", "{who} shifted ground"),
        when={
            "pace=run": ("{who} ran", "{who} broke into a run"),
            "pace=sprint": ("{who} sprinted", "{who} ran flat out"),
        },
    ),
    "stand": Phrase("{who} stands up", ("{who} got up", "{who} scrambled up")),
    "pick-up": Phrase(
        "{who} takes up a weapon", ("{who} took up a weapon", "{who} snatched up a weapon")
    ),
    "other": Phrase("{who} takes an action", ("{who} spent a moment", "{who} took a moment")),
}

_TURNS = {
    "set-aside.kept": Phrase("{who} sets {dice:die/dice} aside"),
    "action-dice.gained": Phrase("{who} has {actions:action}"),
    "one-action.gained": Phrase("{who} has the one action that any roll gives"),
    "always-alert.lent": Phrase(
        "{who} is always alert, and counts as having a die set aside",
        ("{who} had been expecting it", "{who} was ready for it"),
        contrary=True,
    ),
}

_STANCE_LOST = Phrase(
    "{who} loses the {stance} stance",
    ("{who} came out of the {stance} stance", "{who} lost the {stance} stance"),
)

_STANCES = {
    "stance.taken": Phrase("{who} takes the {stance} stance"),
    "stance.dropped": Phrase("{who} is in no stance"),
    "swift-footwork.keeps": Phrase("{who} keeps the {stance} stance at a run, by swift footwork"),
    "losing-a-stance.lost": _STANCE_LOST,
    "rooted-stance.lost": _STANCE_LOST,
    "unarmed.lost": _STANCE_LOST,
    "deceptive-stance.cancels": Phrase(
        "{who}'s deceptive stance cancels {whom}'s {stance} stance",
        ("{whom} could not read {who}", "{who} gave nothing away"),
    ),
}

_WINS = Phrase(
    "{who} takes the initiative",
    ("{who} saw an opening", "{who} was the quicker", "{who} seized the initiative"),
    narrow=("{who} was a heartbeat quicker", "{who} barely got in first"),
    wide=("{who} was far the quicker", "{who} easily got in first"),
)

_INITIATIVE = {
    "initiative.rolled": Phrase("{who} has initiative {initiative}"),
    "initiative.won": _WINS,
    "initiative.certain": Phrase("{who} takes the initiative, whatever the dice", _WINS.story),
    "initiative-tie.won": Phrase("The totals are equal, and the tie goes to {who}", _WINS.narrow),
    "initiative-tie.again": Phrase(
        "The totals are equal: both roll again",
        ("for a moment neither found a gap", "at first neither gave anything away"),
    ),
    "first-blow.attack": Phrase("{who} attacks", ("{who} struck", "{who} swung", "{who} lunged")),
    "first-blow.disarm": Phrase("{who} tries to disarm {whom}", _ACTIONS["disarm"].story),
    "first-blow.punt": Phrase("{who} punts", _ACTIONS["punt"].story),
    "first-blow.feint": Phrase("{who} feints", ("{who} feinted", "{who} showed a false blow")),
    "first-blow.hold": Phrase(
        "{who} holds back", ("{who} held back", "{who} let the moment pass"), contrary=True
    ),
    "first-blow.cannot-pay": Phrase(
        "{who} has no point to strike with, and holds",
        ("{who} had nothing left to strike with", "{who} was in no position to strike"),
        contrary=True,
    ),
}

_BLOWS = {
    "to-hit.hit": Phrase(
        "{who} hits",
        ("the blow was on its mark", "{their} aim was good", "the blow went straight for {whom}"),
        narrow=("the blow was only just on its mark", "{their} aim was barely good enough"),
        wide=("the blow was beautifully placed", "{their} aim was perfect"),
    ),
    "to-hit.miss": Phrase(
        "{who} misses",
        ("{who} missed", "the blow went wide", "{who} found only air"),
        narrow=("{who} missed by a hair", "the blow fell just short"),
        wide=("{who} missed by a yard", "the blow went nowhere near"),
        contrary=True,
    ),
    "opening.made": Phrase(
        "{whom} defends on half WS if {who} strikes next",
        ("{whom} fell for it", "{whom} took the bait"),
    ),
    "opening.used": Phrase("{whom} is open after the feint"),
    "grip.held": Phrase(
        "{who} keeps hold of the weapon",
        ("{who} kept {their} grip", "{who} held on to {their} weapon"),
        narrow=("{who} barely kept {their} grip", "{who} only just held on"),
        contrary=True,
    ),
    "grip.dropped": Phrase(
        "{who} drops the weapon", ("{who} dropped {their} weapon", "{who} lost {their} grip")
    ),
    "grip.taken": Phrase(
        "{whom} takes {who}'s weapon",
        ("{who} lost {their} weapon to {whom}", "{whom} twisted the weapon away from {who}"),
    ),
}

_DEFENCES = {
    "defences.chosen": Phrase("{who} will {defence}"),
    "defences.none": Phrase(
        "{who} does not defend", ("{who} made no defence", "{who} did nothing to stop it")
    ),
    "block.made": Phrase(
        "{who} blocks",
        ("{who} blocked", "{who} got {their} weapon in the way"),
        narrow=("{who} blocked just in time", "{who} barely blocked"),
        wide=("{who} blocked with ease", "{who} stopped it dead"),
        contrary=True,
    ),
    "block.failed": Phrase(
        "{who} fails to block",
        ("{who} failed to block", "{who} blocked too late"),
        narrow=("{who} all but blocked it", "{who} blocked an instant too late"),
        wide=("{who} had no hope of blocking it", "{who} never came near to blocking it"),
    ),
    "parry.made": Phrase(
        "{who} parries",
        ("{who} parried", "{who} turned it aside", "{who} deflected it"),
        narrow=("{who} parried just in time", "{who} barely turned it aside"),
        wide=("{who} parried with ease", "{who} flicked it aside"),
        contrary=True,
    ),
    "parry.failed": Phrase(
        "{who} fails to parry",
        ("{who} failed to parry", "{who} parried too late"),
        narrow=("{who} all but parried it", "{who} parried an instant too late"),
        wide=("{who} parried empty air", "{who} never came near to parrying it"),
    ),
    "sidestep.made": Phrase(
        "{who} sidesteps, which makes the blow harder to land",
        ("{who} stepped aside", "{who} slipped to one side"),
        narrow=("{who} edged aside", "{who} shifted a little"),
        wide=("{who} stepped well clear", "{who} glided aside"),
    ),
    "sidestep.level": Phrase("{who} neither gains nor loses by the sidestep"),
    "sidestep.failed": Phrase(
        "{who} sidesteps into the blow",
        ("{who} stepped the wrong way", "{who} misjudged the sidestep"),
        narrow=("{who} stepped a shade too late", "{who} slightly misjudged the sidestep"),
        wide=("{who} stepped right into it", "{who} blundered into its path"),
    ),
    "dodge.made": Phrase(
        "{who} dodges, which makes the blow harder to land",
        ("{who} ducked", "{who} twisted away"),
        narrow=("{who} flinched back", "{who} leaned a little away"),
        wide=("{who} leapt well clear", "{who} whirled away"),
    ),
    "dodge.failed": Phrase(
        "{who} gains nothing by the dodge", ("{who} dodged too late", "{who} was slow to dodge")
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
        ("{who} riposted", "{who} struck straight back", "{who} answered at once"),
    ),
    "riposte.disarm": Phrase(
        "{who} ripostes with a disarm",
        ("{who} turned the parry into a disarm", "{who} at once tried to disarm {whom}"),
    ),
    "riposte.punt": Phrase(
        "{who} ripostes with a punt", ("{who} answered with a shove", "{who} shoved straight back")
    ),
    "riposte.feint": Phrase(
        "{who} ripostes with a feint", ("{who} answered with a feint", "{who} feinted in reply")
    ),
    "riposte.hold": Phrase(
        "{who} declines the riposte", ("{who} let the riposte go", "{who} did not strike back")
    ),
}

_UNHURT = ("{whom} was not hurt", "it did {whom} no harm")

_INJURY = {
    "critical.struck": Phrase(
        "A critical hit: the damage dice count double",
        ("it landed with terrible force", "it could not have landed better"),
    ),
    "location.found": Phrase("It lands on {whom}'s {location}"),
    "damage.injures": Phrase(
        "{whom} takes {damage:point} of injury",
        (
            "{whom} took {damage:point} of injury to the {location}",
            "it caught {whom} in the {location} for {damage:point} of injury",
        ),
    ),
    "damage.turned": Phrase("{whom} is not hurt", _UNHURT, contrary=True),
    "damage.harmless": Phrase("No roll for damage could hurt {whom}", _UNHURT, contrary=True),
    "injury-levels.raised": Phrase("{who}'s {location} goes up {levels:level}, and is {level}"),
    "system-shock.withstood": Phrase(
        "{who} withstands system shock",
        ("{who} fought off the shock", "{who} stayed in the fight"),
        narrow=("{who} barely stayed conscious", "{who} only just fought off the shock"),
        contrary=True,
    ),
    "system-shock.out": Phrase(
        "{who} is put out by system shock",
        ("{who} collapsed in shock", "{who} went down in shock and stayed down"),
    ),
    "consciousness.lost": Phrase(
        "{who} passes out, with an injury total above consciousness",
        ("{who} passed out from {their} injuries", "{who} sank down senseless"),
    ),
    "knockback.pushed": Phrase(
        "{who} is knocked back {yards:yard}",
        ("{who} was knocked back {yards:yard}", "{who} was driven back {yards:yard}"),
    ),
    "footing.stands": Phrase(
        "{who} stays upright",
        ("{who} kept {their} feet", "{who} stayed upright"),
        narrow=("{who} barely kept {their} feet", "{who} only just stayed upright"),
        contrary=True,
    ),
    "footing.falls": Phrase("{who} falls prone", ("{who} fell", "{who} went sprawling")),
    "soft-stance.falls": Phrase(
        "{who} goes with the blow, and falls prone",
        ("{who} folded to the ground", "{who} rolled to the ground with it"),
    ),
}

PHRASES = _ACTIONS | _TURNS | _STANCES | _INITIATIVE | _BLOWS | _DEFENCES | _RIPOSTES | _INJURY

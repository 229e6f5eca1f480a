"""The past tense of the verbs that people declare when no rule system knows them."""

_WITH_THEIR_PAST = """
    bite:bit blow:blew break:broke cast:cast catch:caught creep:crept cut:cut draw:drew drink:drank
    drive:drove fall:fell fight:fought flee:fled fling:flung fly:flew get:got give:gave go:went
    hide:hid hit:hit hold:held kneel:knelt leap:leapt leave:left ride:rode rise:rose run:ran
    shoot:shot sing:sang slay:slew speak:spoke spit:spat stand:stood steal:stole sting:stung
    strike:struck swim:swam swing:swung take:took throw:threw thrust:thrust wake:woke
    drag:dragged drop:dropped grab:grabbed pin:pinned slam:slammed stab:stabbed stun:stunned
    bind:bound bring:brought dig:dug eat:ate feed:fed find:found keep:kept lay:laid lead:led lie:lay
    light:lit make:made put:put read:read say:said send:sent set:set shake:shook shut:shut sit:sat
    slide:slid slip:slipped spring:sprang step:stepped stop:stopped swap:swapped tear:tore tell:told
    try:tried cry:cried beg:begged smite:smote withdraw:withdrew snap:snapped
    beat:beat trip:tripped carry:carried parry:parried rally:rallied ready:readied ram:rammed
"""
_REGULAR = """
    advance aim ambush approach assist attack bash blast bless block brace chant charge chase choke
    claw cleave climb cover crawl crush curse dash defend delay die disarm disengage dive dodge duck
    engage escape evade feint fire follow grapple guard heal help hurl intimidate jump kick kill
    lunge maul miss mount move open pass pounce pray protect pull punch pursue push reload rest
    retreat roar rush search shout shove slash smash sneak sprint surrender tackle taunt threaten
    trample wait walk wound wrestle yield bandage bar bellow blind breathe call channel charm check
    close command cower demand douse extinguish gore haul howl ignite inspire lash lift
    listen load lock look loot mark order pick plead pour quaff rage raise reach roll scream seize
    sheathe signal slice snatch spot stomp summon swipe tend tie topple touch turn unlock use
    warn watch wave whisper yell banish burn drain frighten hack paralyse poison pummel rake revive
    stabilise stabilize swallow
"""
_PREPOSITIONS = {
    "at": "aim bellow cast fire fling howl hurl lash leap look lunge roar run rush scream shoot "
    "shout snap spit spring swing swipe throw thrust wave yell breathe",
    "towards": "advance crawl creep dash go move ride sprint step walk",
    "from": "disengage escape flee hide retreat withdraw",
    "to": "pray speak surrender whisper yield",
    "on": "pounce use",
}
_WITH_A_THING = ("breathe", "cast", "drink", "draw", "fling", "hurl", "throw", "use")
_PAST = {verb: f"{verb.removesuffix('e')}ed" for verb in _REGULAR.split()}
_PAST |= {verb: form for verb, _, form in (p.partition(":") for p in _WITH_THEIR_PAST.split())}
_BASE = {form: verb for verb, form in _PAST.items()}


def base(declared: str) -> str | None:
    """`attack` for attack, attacks or attacked; `take cover` for takes-cover. None if unknown."""
    verb, *particles = declared.lower().replace("-", " ").split() or [""]
    stems = (verb, verb.removesuffix("s"), verb.removesuffix("es"), verb.removesuffix("ies") + "y")
    found = next((stem for stem in stems if stem in _PAST), None) or _BASE.get(verb)
    return found and " ".join((found, *particles))


def past(declared: str) -> str | None:
    """`attacked` for attack, attacks or attacked; `took cover` for take-cover. None if unknown."""
    verb, _, particles = (base(declared) or "").partition(" ")
    return f"{_PAST[verb]} {particles}".strip() if verb else None


def preposition(verb: str, *, is_friendly: bool) -> str:
    """What goes between a verb and the fighter whom it is done to, if anything does."""
    if verb == "cast" and is_friendly:
        return "on"
    return next((word for word, verbs in _PREPOSITIONS.items() if verb in verbs.split()), "")


def takes_a_thing(verb: str) -> bool:
    """Whether a line's text is the verb's object, as a spell is of `cast`."""
    return verb in _WITH_A_THING

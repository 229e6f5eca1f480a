"""The past tense of the verbs that people declare when no rule system knows them."""

_WITH_THEIR_PAST = """
    bite:bit blow:blew break:broke cast:cast catch:caught creep:crept cut:cut draw:drew drink:drank
    drive:drove fall:fell fight:fought flee:fled fling:flung fly:flew get:got give:gave go:went
    hide:hid hit:hit hold:held kneel:knelt leap:leapt leave:left ride:rode rise:rose run:ran
    shoot:shot sing:sang slay:slew speak:spoke spit:spat stand:stood steal:stole sting:stung
    strike:struck swim:swam swing:swung take:took throw:threw thrust:thrust wake:woke
    drag:dragged drop:dropped grab:grabbed pin:pinned slam:slammed stab:stabbed stun:stunned
    trip:tripped carry:carried parry:parried rally:rallied ready:readied ram:rammed
"""
_REGULAR = """
    advance aim ambush approach assist attack bash blast bless block brace chant charge chase choke
    claw cleave climb cover crawl crush curse dash defend delay die disarm disengage dive dodge duck
    engage escape evade feint fire follow grapple guard heal help hurl intimidate jump kick kill
    lunge maul miss mount move open pass pounce pray protect pull punch pursue push reload rest
    retreat roar rush search shout shove slash smash sneak sprint surrender tackle taunt threaten
    trample wait walk wound wrestle yield
"""
_PAST = {verb: f"{verb.removesuffix('e')}ed" for verb in _REGULAR.split()}
_PAST |= {verb: form for verb, _, form in (p.partition(":") for p in _WITH_THEIR_PAST.split())}


def past(declared: str) -> str | None:
    """`attacked` for attack, attacks or attacked; `took cover` for take-cover. None if unknown."""
    verb, *particles = declared.lower().replace("-", " ").split() or [""]
    stems = (verb, verb.removesuffix("s"), verb.removesuffix("es"), verb.removesuffix("ies") + "y")
    found = verb if verb in _PAST.values() else next(filter(None, map(_PAST.get, stems)), None)
    return found and " ".join((found, *particles))

"""Snowballs: go round the table, throwing or scooping, until one side has gone indoors."""

from combat_es import kit
from combat_es.kit import COUNT, D6, Act, Action, Field, Key, Phrase, Rule, Sum, Target

TO_HIT = kit.NamedSum("to-hit", "A throw", keys=["hit"], is_test=True, roll_over=True)
TO_CATCH = kit.NamedSum("to-catch", "A catch", keys=["catch"], is_test=True, roll_over=True)


class Kid(kit.Fighter):
    arm = Field(COUNT, "Taken off the 5 that a throw needs", default=1)
    mittens = Field(COUNT, "Taken off the 5 that a catch needs", default=0)
    coat = Field(COUNT, "Warmth at the start")
    warmth = Field(COUNT, "Warmth left", role="lasting", board="column", starts_as="coat")
    snowballs = Field(COUNT, "Ready to throw", default=1, role="passing", board="column")
    dazzled = kit.Condition("Has snow in the eyes", modifiers=[kit.Modifier(kit.TESTS, -1)])


class HouseRules(kit.Options):
    neck = kit.Option(kit.Number(0, 6), "The extra chill after a fumbled catch", 2, 0)


Yard = kit.Table[Kid, HouseRules]

CATCHING = Rule("catching", "A target may try to catch. A fumble goes down the neck.")
CHILLING = Rule("chilling", "A hit costs a d6 of warmth. With none left, you go indoors.")

HIT = Key("hit", "the throw", sides=6)
DARE = Key("dare", "whether to try a catch", choices=("catch", "brace"))
CATCH = Key("catch", "the catch", sides=6)
CHILL = Key("chill", "the warmth lost", sides=6)


@Action("scoop", "Makes two snowballs.")
def scoop(yard: Yard, act: Act[Kid]) -> None:
    act.who.snowballs += 2


@Action("throw", "Hits on a 5, less arm.", targets="one", keys=[HIT, DARE, CATCH, CHILL])
def throw(yard: Yard, act: Act[Kid]) -> None:
    kid, target, rule = act.who, act.target, throw.rule
    if not kid.snowballs:
        raise rule.refuses(f"{kid} has no snowball.", "`scoop` makes two.")
    kid.snowballs -= 1
    arm, mod = rule.term("arm", -kid.arm, kid), rule.term("mod", -act.line.mod)
    needed = yard.gather(TO_HIT, kid, target, rule.term("throw", 5), arm, mod)
    hits = yard.test(kid, HIT, D6, Target(needed, over=True))
    yard.resolve(rule, "hit" if hits else "miss", kid, target)
    if hits:
        dares = yard.choose(target, DARE, DARE.choices, CATCHING, default="brace") == "catch"
        if not (dares and catches(yard, target)):
            chill(yard, kid, target, yard.options.neck if dares else 0)


def catches(yard: Yard, kid: Kid) -> bool:
    mittens = CATCHING.term("mittens", -kid.mittens, kid)
    needed = yard.gather(TO_CATCH, kid, None, CATCHING.term("catch", 5), mittens)
    caught = yard.test(kid, CATCH, D6, Target(needed, over=True))
    kid.snowballs += caught
    yard.resolve(CATCHING, "caught" if caught else "fumbled", kid)
    return caught


def chill(yard: Yard, kid: Kid, target: Kid, extra: int) -> None:
    die = CHILLING.die(CHILL, D6, yard.roll(kid, CHILL, D6, sum), kid)
    cold = Sum.of("chill", die, CATCHING.term("down the neck", extra))
    lost = min(cold.total, target.warmth)
    target.warmth -= lost
    target.out = not target.warmth
    yard.resolve(CHILLING, "indoors" if target.out else "shivers", kid, target, cold, lost=lost)


SYSTEM = kit.System(
    "snowballs",
    "A snowball fight",
    fighter=Kid,
    options=HouseRules,
    parts=[scoop, throw, CATCHING, CHILLING, TO_HIT, TO_CATCH],
    strict=True,
    health="warmth",
    ready_made={"bowler": "arm=2 coat=6", "keeper": "arm=0 mittens=2 coat=9"},
    phrases={
        "scoop": Phrase("{who} scoops up snow", ("{who} packed two more snowballs",)),
        "throw": Phrase("{who} throws at {whom}", ("{who} let fly at {whom}",)),
        "throw.hit": Phrase("It is on target"),
        "throw.miss": Phrase("{who} misses", ("{who} hit only the fence",), contrary=True),
        "catching.caught": Phrase("{who} catches it", ("{who} caught it",), contrary=True),
        "catching.fumbled": Phrase("{who} fumbles", ("{who} fumbled it down {their} neck",)),
        "chilling.shivers": Phrase("{whom} loses {lost} warmth", ("{whom} shivered",)),
        "chilling.indoors": Phrase("{whom} goes indoors", ("{whom} went in for cocoa",)),
    },
)

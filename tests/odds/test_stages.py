"""Merging paths changes no chance: made-up rules, full of stages, against plain enumeration."""

from collections import defaultdict
from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from combat_es.kit import COUNT, Action, Caption, Dice, Field, Fighter, Key, System, stage
from combat_es.language.statements import Declaration
from combat_es.model.lines import ActionLine
from combat_es.model.state import State
from combat_es.odds.forecast import forecast

DIE = Key("die", "a die")
FIELDS = "abc"


class Dummy(Fighter):
    a = Field(COUNT, "A", default=0, role="lasting")
    b = Field(COUNT, "B", default=0, role="lasting")
    c = Field(COUNT, "C", default=0, role="lasting")


field = st.sampled_from(FIELDS)
moves = st.recursive(
    st.one_of(
        st.tuples(st.sampled_from(["roll", "maybe", "clear"]), field),
        st.tuples(st.just("add"), field, field),
    ),
    lambda move: st.one_of(
        st.tuples(st.just("stage"), st.lists(move, min_size=1, max_size=3).map(tuple)),
        st.tuples(st.just("twice"), move),
        st.tuples(st.just("if"), field, move),
    ),
    max_leaves=6,
)


def play(table, who, move):
    match move:
        case "roll", name:
            setattr(who, name, table.roll(who, DIE, Dice(1, 3), sum) - 1)
        case "maybe", name:
            if table.roll(who, DIE, Dice(1, 3), sum) == 3:
                setattr(who, name, 1)
        case "clear", name:
            setattr(who, name, 0)
        case "add", name, other:
            setattr(who, name, (getattr(who, name) + getattr(who, other) + 1) % 3)
        case "stage", inner:
            staged(table, who, inner)
        case "twice", inner:
            table.fold(lambda table, _, move: play(table, who, move), [inner, inner], None)
        case "if", name, inner:
            if getattr(who, name):
                play(table, who, inner)


@stage
def staged(table, who, inner):
    for move in inner:
        play(table, who, move)


def ends(values, move):
    """What `play` means, as each state that can follow and its chance."""
    match move:
        case "roll", name:
            return [(values | {name: n}, Fraction(1, 3)) for n in range(3)]
        case "maybe", name:
            return [(values | {name: 1}, Fraction(1, 3)), (values, Fraction(2, 3))]
        case "clear", name:
            return [(values | {name: 0}, 1)]
        case "add", name, other:
            return [(values | {name: (values[name] + values[other] + 1) % 3}, 1)]
        case "if", name, inner:
            return ends(values, inner) if values[name] else [(values, 1)]
        case "twice", inner:
            return ends(values, ("stage", (inner, inner)))
    states = {tuple(values.items()): 1}
    for inner in move[1]:
        following = defaultdict(Fraction)
        for state, chance in states.items():
            for end, share in ends(dict(state), inner):
                following[tuple(end.items())] += chance * share
        states = following
    return [(dict(state), chance) for state, chance in states.items()]


@settings(max_examples=150)
@given(st.lists(moves, min_size=1, max_size=3))
def test_stages_change_no_chance(script):
    move = ("stage", tuple(("stage", (each,)) for each in script))
    action = Action("go", "Plays the script.")(lambda table, act: play(table, act.who, move))
    system, state = System("made-up", "Made up", parts=[action], fighter=Dummy), State()
    start = dict.fromkeys(FIELDS, 0)
    state.fields["#1"] = {"name": "Dummy", "side": "none", **start}

    (case,) = forecast(system, state, Declaration(ActionLine("#1", "go"), "")).cases

    assert case.exact
    for name in FIELDS:
        expected = defaultdict(Fraction)
        for values, chance in ends(start, move):
            expected[values[name]] += chance
        assert case.after.get("Dummy", {}).get(name, {0: 1}) == expected


def test_calls_that_differ_only_in_a_caption_are_solved_once():
    captions = []

    @stage
    def blow(table, who, caption):
        captions.append(caption.text)
        who.a = table.roll(who, DIE, Dice(1, 2), sum)

    @Action("go", "Strikes one of three places.")
    def go(table, act):
        blow(table, act.who, Caption(f"place {table.roll(act.who, DIE, Dice(1, 3), sum)}"))

    system, state = System("made-up", "Made up", parts=[go], fighter=Dummy), State()
    state.fields["#1"] = {"name": "Dummy", "side": "none"}
    (case,) = forecast(system, state, Declaration(ActionLine("#1", "go"), "")).cases
    assert case.after["Dummy"]["a"] == {1: Fraction(1, 2), 2: Fraction(1, 2)}
    assert captions == ["place 1"] * 2

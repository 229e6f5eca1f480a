"""A simulation plays the rules that record a fight, and its short cuts change no result."""

import pytest

from combat_es.engine.answer_policy import REPLAY
from combat_es.engine.decide import decide
from combat_es.kit import D6, Act, Action, Key, System, stage
from combat_es.language.statements import Declaration
from combat_es.language.writer import Writer
from combat_es.model.lines import Answer
from combat_es.model.state import State
from combat_es.simulation.player import Player
from tests.simulation.fights import SYSTEMS, melee


class Witness(Player):
    """Keeps each line that it plays, with its dice and choices."""

    def __init__(self, system, state):
        super().__init__(system, state, nodes=0)
        self.played, self.answers, table = [], [], self.table
        roll, choose = table.roll, table.choose

        def rolling(who, key, dice, read, target=None):
            def reading(faces):
                if dice.can_differ(read):
                    self.answers += [Answer(key.name, str(f), who and who.id) for f in faces]
                return read(faces)

            return roll(who, key, dice, reading, target)

        def choosing(who, key, choices, *more, **named):
            choice = choose(who, key, choices, *more, **named)
            self.answers += [Answer(key.name, choice, who and who.id)]
            return choice

        table.roll, table.choose = rolling, choosing

    def attempt(self, order):
        self.answers = []
        if was_legal := super().attempt(order):
            self.played.append(Declaration(order.line, "", tuple(self.answers)))
        return was_legal


@pytest.mark.parametrize("options", ["", "book=full"])
@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_simulated_fight_recorded_as_lines_ends_the_same(rules, options):
    game = melee(rules, options)
    system, first = game.fight.system, game.fight.chronicle.state
    witness = Witness(system, first)
    ending = witness.finish(first, {}, "seed", 100)
    assert ending.winner
    for given in witness.played:
        state = game.fight.peek().state
        (line,) = Writer(system.book, state).spell(decide(system, state, 0, given, REPLAY))
        assert not game(line).question, line
    recorded = game.fight.peek().state
    for who in recorded.names:
        for field, entry in system.book.fields.items():
            if entry.role == "lasting":
                assert witness.table.draft.get(who, field) == recorded.get(who, field)
    assert ending.out == tuple(who for who in recorded.names if recorded.get(who, "out"))


@pytest.mark.parametrize("nodes", [1_500, 50_000])
@pytest.mark.parametrize("rules", SYSTEMS)
def test_the_memo_changes_no_run_even_once_it_is_full(rules, nodes):
    game = melee(rules, "book=full")
    game("condition a burning hurts=1 rounds=2", "set b targets=random")
    system, state = game.fight.system, game.fight.chronicle.state
    plain, remembering = Player(system, state, 0), Player(system, state, nodes)
    for run in range(24):
        remembering.table.remembers_parts = run >= 12
        assert remembering.finish(state, {}, f"{run}", 30) == plain.finish(state, {}, f"{run}", 30)


@pytest.mark.parametrize("rules", ["wfrp2", "w40k-rpg"])
def test_the_memo_changes_no_run_when_each_rolls_its_own_initiative(rules):
    game = melee(rules)
    game("condition a burning hurts=1 rounds=2", "set b surprised=yes")
    game("condition b stunned rounds=1")
    system, state = game.fight.system, game.fight.chronicle.state
    plain, remembering = Player(system, state, 0), Player(system, state)
    for run in range(40):
        assert remembering.finish(state, {}, f"{run}", 30) == plain.finish(state, {}, f"{run}", 30)
    assert remembering.table.draft.order_varies


def test_a_reading_is_remembered_as_it_was_when_the_die_fell():
    key = Key("hit", "the blow")

    @stage
    def blow(table, target):
        needed = 6
        target.out = table.roll(target, key, D6, lambda faces: faces[0] >= needed)
        needed = 1

    @Action("hit", "Fells on a 6.", targets="one", keys=[key])
    def hit(table, act: Act):
        blow(table, act.target)

    system, state = System("toy", "Toy", parts=[hit]), State()
    for who in ("#1", "#2"):
        for field in ("name", "side"):
            state.put(who, field, who)
    plain, remembering = Player(system, state, 0), Player(system, state)
    for run in range(50):
        assert remembering.finish(state, {}, f"{run}", 30) == plain.finish(state, {}, f"{run}", 30)

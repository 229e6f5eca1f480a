"""The tests on a characteristic: Leadership on 2d6 for a whole squad, and the others on a d6."""

from collections.abc import Callable, Iterator, Sequence

from combat_es.kit import D6, Dice, Key, Rule, Sum, Target, Tests
from combat_es.systems.w40k2.model import Model, W40k
from combat_es.systems.w40k2.morale import are_squadmates, follow_test

TEST = Rule(
    "test",
    "A test on anything but Leadership passes on a d6 at or under it. A 6 always fails.",
    "unchecked",
)

TEST_KEY = Key("test", "the test", sides=6)


def _passes(table: W40k, model: Model, field: str, needed: Sum) -> bool:
    if field == "ld":
        return table.test(model, TEST_KEY, Dice(2, 6), Target(needed))
    return table.test(model, TEST_KEY, D6, Target(needed, never=range(6, 7), automatic=TEST))


class SquadTests(Tests):
    def results(
        self, table: W40k, models: Sequence[Model], field: str, test: Callable[[Model], bool]
    ) -> Iterator[tuple[Model, bool]]:
        """Squadmates share one test of Leadership, on the highest among them."""
        if field != "ld":
            yield from super().results(table, models, field, test)
            return
        waiting = list(models)
        while waiting:
            squad = [each for each in waiting if are_squadmates(each, waiting[0])]
            waiting = [each for each in waiting if each not in squad]
            leader = max(squad, key=lambda each: int(Model.ld.stored(each) or 0))
            passed = test(leader)
            if "fail" not in table.line.arguments:
                follow_test(table, squad, leader, passed)
            yield from ((each, passed) for each in squad)


TESTS = SquadTests({"ws": "WS", "s": "S", "t": "T", "i": "I", "ld": "Ld"}, _passes, [TEST_KEY])

"""The test on a characteristic."""

from combat_es.kit import D6, Key, Rule, Sum, Target, Tests
from combat_es.systems.w40k2.model import Model, W40k

TEST = Rule(
    "test",
    "A test on a characteristic passes on a d6 at or under it. A 6 always fails.",
    "unchecked",
)

TEST_KEY = Key("test", "the test", sides=6)


def _passes(table: W40k, model: Model, field: str, needed: Sum) -> bool:
    return table.test(model, TEST_KEY, D6, Target(needed, never=range(6, 7), automatic=TEST))


TESTS = Tests({"ws": "WS", "s": "S", "t": "T", "i": "I"}, _passes, [TEST_KEY])

"""The choices that a line leaves open, and every way of making them."""

from collections.abc import Iterator, Sequence

from combat_es.errors import Refused, listed

MOST_CASES = 200


class ChoicePlan:
    """One way of making the open choices. A key that is new to it gets the first one offered."""

    def __init__(self, made: Sequence[tuple[str, str]] = ()) -> None:
        self.made = dict(made)
        self.offered: dict[str, dict[str, None]] = {key: {} for key in self.made}

    def choose(self, key: str, offered: Sequence[str]) -> str | None:
        """The planned choice for a key, or None if it is not among those offered."""
        self.offered.setdefault(key, {}).update(dict.fromkeys(offered))
        choice = self.made.setdefault(key, offered[0])
        return choice if choice in offered else None


def plans() -> Iterator[ChoicePlan]:
    """Yield every plan. Play each before taking the next: playing reveals the other choices."""
    unplayed: list[tuple[tuple[str, str], ...]] = [()]
    seen: set[tuple[tuple[str, str], ...]] = set()
    count = 0
    while unplayed:
        plan = ChoicePlan(unplayed.pop())
        yield plan
        made = tuple(plan.made.items())
        for depth, (key, choice) in enumerate(made):
            seen.add((*made[:depth], (key, choice)))
            others = [(*made[:depth], (key, other)) for other in reversed(plan.offered[key])]
            unplayed += [other for other in others if other not in seen]
            seen.update(others)
        count += 1
        if count + len(unplayed) > MOST_CASES:
            raise Refused(
                f"There are more than {MOST_CASES} ways of making the open choices.",
                f"Give {listed(plan.made)} on the line.",
            )

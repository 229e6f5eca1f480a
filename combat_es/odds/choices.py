"""The choices that a line leaves open, and every way of making them."""

from collections.abc import Iterator, Sequence

from combat_es.errors import Refused, listed

MOST_CASES = 200


class Plan:
    """One way of making the open choices. A key that it first meets gets its first choice."""

    def __init__(self, made: Sequence[tuple[str, str]] = ()) -> None:
        self.made = dict(made)
        self.offered: dict[str, dict[str, None]] = {key: {} for key in self.made}

    def choose(self, key: str, offered: Sequence[str]) -> str | None:
        """None if the choice that was made for this key is not legal here."""
        self.offered.setdefault(key, {}).update(dict.fromkeys(offered))
        choice = self.made.setdefault(key, offered[0])
        return choice if choice in offered else None


def plans() -> Iterator[Plan]:
    """Every plan. Play each before taking the next, for playing is what finds the choices."""
    waiting: list[tuple[tuple[str, str], ...]] = [()]
    seen: set[tuple[tuple[str, str], ...]] = set()
    count = 0
    while waiting:
        plan = Plan(waiting.pop())
        yield plan
        made = tuple(plan.made.items())
        for depth, (key, choice) in enumerate(made):
            seen.add((*made[:depth], (key, choice)))
            others = [(*made[:depth], (key, other)) for other in reversed(plan.offered[key])]
            waiting += [other for other in others if other not in seen]
            seen.update(others)
        count += 1
        if count + len(waiting) > MOST_CASES:
            raise Refused(
                f"There are more than {MOST_CASES} ways of making the open choices.",
                f"Give {listed(plan.made)} on the line.",
            )

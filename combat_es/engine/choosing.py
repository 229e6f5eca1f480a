"""The labels of choices, and the refusal for an illegal one. Every table uses them."""

from collections.abc import Sequence

from combat_es.engine.errors import IllegalAnswer
from combat_es.errors import listed
from combat_es.kit.draft import Draft
from combat_es.kit.fighter import Fighter
from combat_es.kit.rule import Key, Rule
from combat_es.model.lines import Answer
from combat_es.model.state import is_fighter


def labels(draft: Draft, choices: Sequence[str]) -> dict[str, str]:
    """Each choice with its label: the word itself, or for a fighter's id his name."""
    return {
        choice: str(draft.get(choice, "name") or choice) if is_fighter(choice) else choice
        for choice in choices
    }


def illegal_choice(
    draft: Draft, who: Fighter | None, key: Key, answer: Answer, choices: Sequence[str], rule: Rule
) -> IllegalAnswer:
    wanted = labels(draft, [answer.value])[answer.value][:60]
    return IllegalAnswer(
        f"{who or 'The referee'} cannot choose {key.name}={wanted} here.",
        f"Choose from {listed(labels(draft, choices).values())}.",
        rule.id,
        answer,
    )

"""A fighter's `pronouns` field, read as its three forms."""

from typing import NamedTuple

from combat_es.model.state import State


class Pronouns(NamedTuple):
    subject: str
    object: str
    possessive: str


THEY = Pronouns("they", "them", "their")
_USUAL = {
    forms.subject: forms
    for forms in (
        THEY,
        Pronouns("she", "her", "her"),
        Pronouns("he", "him", "his"),
        Pronouns("it", "it", "its"),
    )
}


def pronouns(state: State, who: str) -> Pronouns | None:
    """None for a set that lacks a form: a story calls that fighter by name."""
    forms = [form.strip() for form in str(state.get(who, "pronouns") or "they").lower().split("/")]
    return _USUAL.get(forms[0]) or (Pronouns(*forms[:3]) if len(forms) > 2 and all(forms) else None)


def possessive(state: State, who: str | None) -> str:
    return (pronouns(state, who or "") or THEY).possessive

"""Finding the rule system and the topics that `combat rules` was asked for."""

from collections.abc import Callable, Mapping
from difflib import get_close_matches

from msgspec import Struct

from combat_es import Refused, installed
from combat_es.model.data import Value
from combat_es.model.rulebook import Rulebook
from combat_es.spelling import folded
from projections.reference import Subject
from projections.reference.topics import Topic, narrowed, topics

CurrentRules = tuple[Rulebook, Mapping[str, Value | None]]
"""A fight's stored rulebook, and its options with None for a hidden one."""


class Reference(Struct, frozen=True):
    """Some or all of a rule system's topics. It `is_stored` if the system could not be loaded."""

    subject: Subject
    topics: list[Topic]
    is_whole: bool
    is_stored: bool = False


class InstalledSystem(Struct, frozen=True):
    """A system that a package offers. It has a `title` if it loads, and otherwise a `fault`."""

    name: str
    title: str | None
    fault: str | None


def installed_systems() -> list[InstalledSystem]:
    found = []
    for name in installed.names():
        try:
            found.append(InstalledSystem(name, installed.system(name).title, None))
        except Refused as refusal:
            found.append(InstalledSystem(name, None, refusal.message))
    return found


def usable_systems() -> list[Subject]:
    """The installed systems that load. One that is broken must not keep anyone from the others."""
    loaded = (installed.system(each.name) for each in installed_systems() if not each.fault)
    return [Subject.of(system) for system in loaded]


def look_up(
    system: str | None, topic: str | None, current: Callable[[], CurrentRules | None]
) -> Reference | None:
    """With no system it is the current fight's, if there is one. A lone word may be a topic."""
    if system is None:
        return _of_fight(fight, topic) if (fight := current()) else None
    try:
        named = installed.system(system)
    except Refused as missing:
        fight = current()
        if fight and folded(system) == fight[0].name:
            return _of_fight(fight, topic)
        if not fight or topic is not None or not isinstance(missing, installed.NotInstalled):
            raise
        return _as_topic(fight, system, missing)
    return _reference(Subject.of(named), topic)


def _as_topic(fight: CurrentRules, word: str, not_a_system: Refused) -> Reference:
    try:
        return _of_fight(fight, word)
    except Refused as no_topic:
        if get_close_matches(folded(word), installed.names()):
            raise not_a_system from None
        raise Refused(
            f'Nothing in {fight[0].name} mentions "{word[:60]}", and no rule system has that name.',
            f"{no_topic.hint} `rules --systems` lists the rule systems.",
        ) from None


def _of_fight(fight: CurrentRules, topic: str | None) -> Reference:
    book, options = fight
    try:
        system = installed.system(book.name)
    except Refused:
        return _reference(Subject(book, {}, options), topic, is_stored=True)
    return _reference(Subject.of(system, options), topic)


def _reference(subject: Subject, topic: str | None, *, is_stored: bool = False) -> Reference:
    every = topics(subject)
    shown = every if topic is None else narrowed(every, topic)
    return Reference(subject, shown, topic is None, is_stored)

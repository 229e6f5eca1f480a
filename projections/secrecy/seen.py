"""The type of a chronicle that may be shown."""

from collections.abc import Container

from msgspec.structs import astuple, replace

from combat_es.model.chronicle import Chronicle
from combat_es.model.lines import hidden_profiles
from combat_es.model.revision import Revision
from combat_es.model.step import Step


class Seen(Chronicle, frozen=True):
    """A fight as one viewer may see it. Views take only this, so mypy catches an uncensored one.

    Attributes:
        is_whole: Whether it is the referee's. No other has an audit.
        incomplete: Holds the id of each fighter who has had a secret, so that nothing is worked
            out from the part of him that is shown.
    """

    is_whole: bool = False
    incomplete: Container[str] = ()


class SeenRevision(Revision, frozen=True):
    """A what-if as one viewer may see it."""

    before: Seen
    after: Seen


def revision_for_referee(revision: Revision) -> SeenRevision:
    return with_timelines(revision, for_referee(revision.before), for_referee(revision.after))


def with_timelines(revision: Revision, before: Seen, after: Seen) -> SeenRevision:
    return replace(SeenRevision(*astuple(revision)), before=before, after=after)


def for_referee(fight: Chronicle) -> Seen:
    return Seen(
        fight.listing, fight.book, fight.digest, fight.steps, fight.state, fight.audit, True
    )


def has_secrets(fight: Chronicle) -> bool:
    """Whether anything on the timeline is kept from the players, the seed aside."""
    return any(map(_holds_secret, fight.steps))


def mentions_secret(typed: str) -> bool:
    """Whether input that was refused may have held a secret of its own."""
    return any(word in typed.casefold() for word in ("secret", "unseen"))


def _holds_secret(step: Step) -> bool:
    hides = any(effect.field == "unseen" and effect.new is True for effect in step.effects)
    return hides or step.line.secret or bool(hidden_profiles(step.line))


def is_stand_in(step: Step) -> bool:
    """Whether a step is what players get in place of a secret one."""
    return step.line.secret and not step.text

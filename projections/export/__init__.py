"""Fights as files. A module in `formats` is a format: it has a `FORMAT`, and nothing lists it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import UUID

from msgspec import Struct

from combat_es import Fight
from projections.secrecy import Seen
from projections.story import Detail

if TYPE_CHECKING:
    from projections.views.chances import Chances


class Export(Struct, frozen=True):
    """What a format is given. `chronicles` are the `fights` as the viewer may see them.

    `title` names the whole when it is more than one fight's own story. `chances` are by each
    fight's id, where they were asked for. With `start`, it is an instalment of one fight's story,
    from the step at that position.
    """

    chronicles: Sequence[Seen]
    fights: Sequence[Fight] = ()
    title: str = ""
    detail: Detail = "story"
    chances: "Mapping[UUID, Chances]" = {}
    start: int | None = None


class Format(Struct, frozen=True):
    """A file format. One that `is_record` is for loading again: it cannot leave secrets out, and
    is given the `fights` alone.

    `pieces` gives the same as messages for Discord, if the format suits it. One that
    `is_reflowed` by whatever reads it loses nothing by being wrapped at a terminal.
    `shortfalls` says what the file could not hold.
    """

    suffixes: tuple[str, ...]
    write: Callable[[Export], Iterable[bytes]]
    is_record: bool = False
    pieces: Callable[[Export], list[str]] | None = None
    is_reflowed: bool = False
    shortfalls: Callable[[Export], Iterable[str]] | None = None


def format_names() -> list[str]:
    return sorted(path.stem for path in Path(__file__).with_name("formats").glob("[a-z]*.py"))


def format_named(name: str) -> Format:
    found: Format = import_module(f"projections.export.formats.{name}").FORMAT
    return found

"""Parses stat blocks pasted as text: a name, lines of headers over values, and `Skills: ...`."""

import re
from collections.abc import Sequence

from msgspec import Struct, field

from combat_es.errors import Refused, listed
from combat_es.language.gear import GEAR
from combat_es.language.words import storable
from combat_es.limits import at_most
from combat_es.roster import limits, spellings
from combat_es.roster.cells import ParsedRoster, Record
from combat_es.roster.headers import Headers, spaced

CAPTIONS = ("main profile", "secondary profile", "primary profile", "profile", "characteristics")

_LONGEST_PROFILE = 400
_LABELS = {"", "name", *CAPTIONS, *spellings.NAME_HEADERS, *spellings.STAND_INS_FOR_NAME}
_TOKEN = re.compile(r"[^\s|(]+(?: ?\([^()]{0,20}\))?|[^\s|]+")
_VALUE = re.compile(r"(?i)[-–—−*]+|n/a|special|(\(\d+\))?[-+–−]?\d*d?\d.*")
_LABELLED = re.compile(r"([^:]{1,40}):\s*(.*)")


class _Line(Struct, frozen=True):
    number: int
    text: str


class _Block(Struct):
    """One fighter, as far as it has been read."""

    number: int
    name: str = ""
    profile: dict[str, str] = field(default_factory=dict)
    labelled: list[tuple[str, str]] = field(default_factory=list)
    problems: list[Refused] = field(default_factory=list)


def parse(headers: Headers, text: str) -> ParsedRoster | None:
    """A record for each block. None if the text has no profile."""
    reader = _Reader(headers)
    lines = [
        _Line(n, line)
        for n, line in enumerate(text.rstrip().split("\n"), 1)
        if line.strip("-=_|:+ \t")
    ]
    at_most(limits.ROWS, len(lines), "lines")
    for line in lines:
        reader.read(_Line(line.number, storable(line.text).replace("**", "").strip("# \t")))
    reader.finish()
    records = [
        _record(headers, block) for block in reader.blocks if block.profile or block.problems
    ]
    if not records:
        return None
    if not reader.prose:
        return ParsedRoster(records)
    numbers = listed((line.number for line in reader.prose), "and")
    return ParsedRoster(records, [f"Text that is in no profile was left out, on line {numbers}."])


class _Reader:
    """Takes lines in order. Text between two profiles waits until it is known whose it is."""

    def __init__(self, headers: Headers) -> None:
        self._headers = headers
        self.blocks: list[_Block] = []
        self.prose: list[_Line] = []
        self._waiting: list[_Line] = []
        self._titles: list[str] = []

    def read(self, line: _Line) -> None:
        tokens = _TOKEN.findall(line.text[:_LONGEST_PROFILE])
        if len(line.text) > _LONGEST_PROFILE:
            self._waiting.append(line)
        elif pairs := self._pairs(line):
            self._add_profile(line, "", pairs)
        elif titles := self._header(tokens):
            self._titles = titles
        elif self._titles and ":" not in line.text and _is_values(tokens[-2:]) and len(tokens) > 1:
            self._add_values(line, tokens)
        elif spaced(line.text) not in CAPTIONS:
            self._waiting.append(line)

    def finish(self) -> None:
        self._give_waiting(len(self._waiting))

    def _header(self, tokens: Sequence[str]) -> list[str]:
        """The headers on a line such as `Troop Type M WS BS`, less its label."""
        for start in (2, 1, 0):
            titles = list(tokens[start:])
            if len(titles) < 3 or spaced(" ".join(tokens[:start])) not in _LABELS:
                continue
            known = sum(map(self._headers.is_statistic, titles))
            is_polish = set(map(spaced, titles)) >= spellings.POLISH_MARKS
            is_words = all(title.rstrip(".").isalpha() for title in titles)
            is_terse = (known >= 2 or (known and len(titles) > 5)) and all(
                len(title) <= 4 for title in titles
            )
            if is_words and (is_terse or is_polish or known * 2 > len(titles)):
                return titles
        return []

    def _pairs(self, line: _Line) -> dict[str, str]:
        """The values on a line such as `WS 35, BS 30` or `WS: 35`."""
        tokens = _TOKEN.findall(re.sub("[,;:=]", " ", line.text))
        titles, values = tokens[::2], tokens[1::2]
        if len(titles) != len(values) or not _is_values(values):
            return {}
        known = sum(map(self._headers.is_statistic, titles))
        is_profile = known * 2 > len(titles) and (len(titles) > 1 or ":" in line.text)
        return dict(zip(titles, values, strict=True)) if is_profile else {}

    def _add_values(self, line: _Line, tokens: Sequence[str]) -> None:
        label, values = tokens[: -len(self._titles)], tokens[-len(self._titles) :]
        profile = dict(zip(self._titles, values, strict=False))
        if label and spaced(label[0]) in spellings.STAGES:
            if (
                spaced(label[0]) == "current"
                and self.blocks
                and profile.keys() <= self.blocks[-1].profile.keys()
            ):
                self.blocks[-1].profile |= profile
            elif not spaced(label[0]).startswith("advance"):
                self._add_profile(line, "", profile)
            return
        self._add_profile(line, " ".join(label), profile)
        if (
            len(values) < len(self._titles)
            or not _is_values(values)
            or (label and _is_values(label))
        ):
            self.blocks[-1].profile = dict.fromkeys(self.blocks[-1].profile, "")
            self.blocks[-1].problems.append(
                Refused(
                    f"The values do not match the {len(self._titles)} headers above them.",
                    "Give one for each, with a dash for none.",
                ).at(f"line {line.number}")
            )

    def _add_profile(self, line: _Line, name: str, profile: dict[str, str]) -> None:
        """A name, or a header that the last fighter already has, begins another fighter."""
        last = self.blocks[-1] if self.blocks else None
        is_new = not last or (name and name != last.name) or profile.keys() & last.profile.keys()
        if is_new:
            at = None if name else self._name_at()
            self._give_waiting(len(self._waiting) if at is None and (last or name) else at or 0)
            first = line if at is None else self._waiting.pop(0)
            name = name if at is None else re.sub(r"(?i)^name\s*:", "", first.text).strip()
            self.blocks.append(_Block(first.number, name))
        self._give_waiting(len(self._waiting))
        self.blocks[-1].profile |= profile

    def _name_at(self) -> int | None:
        """Which waiting line names the next fighter: `Name: ...`, or the last that is a title."""
        titles, before = [], ""
        for at, line in enumerate(self._waiting):
            if re.match(r"(?i)name\s*:", line.text):
                return at
            is_sentence = line.text.endswith((".", ",")) or len(line.text) > 60
            if ":" not in line.text and not is_sentence and not _runs_on(before, line.text):
                titles.append(at)
            before = line.text
        return titles[-1] if titles else None

    def _give_waiting(self, count: int) -> None:
        """Give the first waiting lines to the last fighter."""
        before = None
        for line in self._waiting[:count]:
            found = _LABELLED.fullmatch(line.text)
            if self.blocks and found:
                self.blocks[-1].labelled.append((found[1], found[2]))
                before = line
            elif before and line.number == before.number + 1:
                header, text = self.blocks[-1].labelled.pop()
                self.blocks[-1].labelled.append((header, storable(f"{text} {line.text}")))
                before = line
            else:
                self.prose.append(line)
        del self._waiting[:count]


def _is_values(tokens: Sequence[str]) -> bool:
    return all(map(_VALUE.fullmatch, tokens))


def _runs_on(before: str, text: str) -> bool:
    """Whether a line is the rest of the one before it."""
    return (
        before.endswith(",")
        or before.count("(") > before.count(")")
        or (bool(before) and text[:1].islower())
    )


def _record(headers: Headers, block: _Block) -> Record:
    where = f"line {block.number}"
    record = headers.record(where, list(block.profile.items()), name=block.name or " ")
    as_gear = ("weapons",) if headers.system.gear else ()
    labelled = [
        (GEAR if spaced(header) in as_gear else header, text.rstrip("."))
        for header, text in block.labelled
    ]
    more = headers.record(where, labelled, name=block.name or " ", is_optional=True)
    record.cells.extend(cell for cell in more.cells if cell.field != "name")
    record.unknown.extend(more.unknown)
    record.problems.extend(more.problems + block.problems)
    return record

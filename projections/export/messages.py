"""A story cut into messages that Discord takes."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from projections.export import Export
from projections.export.outline import Block, sections

LIMIT = 2_000

MarkUp = Callable[[list[Block]], str]


def messages(export: Export, mark_up: MarkUp) -> list[str]:
    """Cuts fall between paragraphs where they can, and never just after a heading."""
    done: list[str] = []
    message, headings = "", ""
    for is_heading, part in _pieces(export, mark_up):
        if is_heading and length(headings + part) < LIMIT // 2:
            headings += f"{part}\n"
            continue
        for text in [headings + part] if length(headings + part) <= LIMIT else [headings, part]:
            if message and length(f"{message}\n\n{text}") > LIMIT:
                done.append(message)
                message = ""
            message = f"{message}\n\n{text}".strip("\n")
        headings = ""
    return [*done, message]


def _pieces(export: Export, mark_up: MarkUp) -> Iterator[tuple[bool, str]]:
    """What must not be cut, and whether it is a heading. A fight's highlights stay in one piece."""
    for section in sections(export):
        whole = "\n\n".join(map(mark_up, section)) if export.detail == "highlights" else ""
        if whole and length(whole) <= LIMIT:
            yield False, whole
            continue
        for group in section:
            yield from ((group[0].kind == "heading", part) for part in _parts(group, mark_up))


def length(text: str) -> int:
    """In UTF-16 units, the strictest way of counting: an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def _parts(group: list[Block], mark_up: MarkUp) -> Iterator[str]:
    """The group marked up, in halves if it is too long. Cutting first leaves no markup open."""
    text = mark_up(group)
    if length(text) <= LIMIT:
        yield text
        return
    if len(group) > 1:
        halves = [group[: len(group) // 2], group[len(group) // 2 :]]
    else:
        halves = [[half] for half in _halved(group[0])]
    for half in halves:
        yield from _parts(half, mark_up)


def _halved(block: Block) -> tuple[Block, Block]:
    text = f"{block.label}: {block.text}" if block.label else block.text
    middle = len(text) // 2
    cuts = (text.rfind(gap, middle // 2, middle) + 1 for gap in (". ", " "))
    cut = next(filter(None, cuts), middle)
    return replace(block, text=text[:cut], label=""), replace(block, text=text[cut:], label="")

"""The template engine, set up so that every value is escaped on its way into the output."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from projections.export import Export, Format
from projections.text import printable

if TYPE_CHECKING:
    from jinja2 import Environment, Template

    from projections.export.outline import Block

_MENTION = re.compile(r"@(?=[^\s\u200b])")
_MARKDOWN = re.compile(r"[\\`*_~|\[\]<>#$]|&(?=#?\w+;)|:(?=//|[\w+-]+:)|(?<=www)\.", re.IGNORECASE)
_MARKDOWN_AT_THE_START = re.compile(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+=])")


def environment(finalize: Callable[[object], object], *, autoescape: bool) -> "Environment":
    import jinja2

    return jinja2.Environment(
        loader=jinja2.PackageLoader("projections.export"),
        autoescape=autoescape,
        finalize=finalize,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def harmless(text: str) -> str:
    """Text that sends no terminal a code, and with a zero-width space that stops a mention."""
    return _MENTION.sub("@\u200b", printable(text))


def escape_markdown(text: str) -> str:
    """Text with a backslash before whatever Markdown, or Discord's kind of it, would act on."""
    escaped = _MARKDOWN.sub(r"\\\g<0>", text.strip() or text[:1])
    return _MARKDOWN_AT_THE_START.sub(r"\1\\\2", escaped)


class Markup:
    """A text format: a template for one block, and how to keep users' text from being markup."""

    def __init__(
        self, template: str, escape: Callable[[str], str], **filters: Callable[[str], object]
    ) -> None:
        self._name, self._escape, self._filters = template, escape, filters

    @cached_property
    def _template(self) -> "Template":
        engine = environment(lambda value: self._escape(harmless(str(value))), autoescape=False)
        engine.filters.update(self._filters)
        return engine.get_template(self._name)

    def marked_up(self, group: "Sequence[Block]") -> str:
        return self._template.render(blocks=group).rstrip("\n")

    def format(self, *suffixes: str) -> Format:
        return Format(suffixes, self._write, pieces=self._pieces)

    def _pieces(self, export: Export) -> list[str]:
        from projections.export.messages import messages

        return messages(export, self._for_discord().marked_up)

    def _for_discord(self) -> "Markup":
        """Discord reads every message as Markdown, whatever format it was written in."""
        if self._escape is escape_markdown:
            return self
        return Markup(self._name, lambda text: escape_markdown(self._escape(text)), **self._filters)

    def _write(self, export: Export) -> Iterator[bytes]:
        from projections.export.outline import outline

        yield ("\n\n".join(map(self.marked_up, outline(export))) + "\n").encode()

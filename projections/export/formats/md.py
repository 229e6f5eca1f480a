"""The story in Markdown, as GitHub, Discord and most forums read it."""

import re

from msgspec.structs import replace

from projections.export.templating import Markup

_ANYWHERE = re.compile(r"[\\`*_~|\[\]<>#$]|&(?=#?\w+;)|:(?=//|[\w+-]+:)|(?<=www)\.", re.IGNORECASE)
_AT_THE_START = re.compile(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+=])")


def escape(text: str) -> str:
    return _AT_THE_START.sub(r"\1\\\2", _ANYWHERE.sub(r"\\\g<0>", text.strip()))


MARKUP = Markup("story.md.jinja", escape)
FORMAT = replace(MARKUP.format(".md", ".markdown"), is_reflowed=True)

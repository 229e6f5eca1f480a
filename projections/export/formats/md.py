"""The story in Markdown, as GitHub, Discord and most forums read it."""

from msgspec.structs import replace

from projections.export.templating import Markup, escape_markdown

MARKUP = Markup("story.md.jinja", escape_markdown)
FORMAT = replace(MARKUP.format(".md", ".markdown"), is_reflowed=True)

"""The story in BBCode, for forums."""

from projections.export.templating import Markup

# Forums share no way to escape a tag, so brackets become their full-width twins, which are text.
_LOOKALIKES = str.maketrans("[]<>", "［］＜＞")


def escape(text: str) -> str:
    return text.replace("->", "→").translate(_LOOKALIKES)


FORMAT = Markup("story.bbcode.jinja", escape).format(".bbcode", ".bb")

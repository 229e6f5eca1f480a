"""A link as a QR code."""

import segno
from markupsafe import Markup

BORDER = 3
_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


def as_svg(link: str) -> Markup:
    code = segno.make_qr(link, error="m")
    return Markup(code.svg_inline(omitsize=True, light="#fff", border=BORDER, title="QR code"))


def as_text(link: str) -> list[str]:
    """Two rows to a line, with the light modules drawn: light letters on a dark terminal."""
    code = segno.make_qr(link, error="l")
    rows = [[not dark for dark in row] for row in code.matrix_iter(border=BORDER)]
    rows += [[False] * len(rows[0])] * (len(rows) % 2)
    return [
        "".join(_BLOCKS[pair] for pair in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]

"""Tells a file's format from its content, and hands it to that format's parser."""

import re

from combat_es.errors import Refused
from combat_es.files import Warn, decoded, with_newlines
from combat_es.roster import from_csv, from_stat_blocks, sheets
from combat_es.roster.cells import ParsedRoster
from combat_es.roster.headers import Headers

ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")

_PASTE = "Copy the stat blocks into a text file."
_SAVE = "Save it as xlsx, ods or CSV."
_UNPACK = "Unpack it, and name the roster inside."
_SIGNATURES = (
    (rb"%PDF-", "a PDF document", _PASTE),
    (rb"\{\\rtf", "a rich text document", _PASTE),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP", "a picture", "Type the profiles as text."),
    (rb"\xd0\xcf\x11\xe0", "an old Excel or Word file, or one with a password", _SAVE),
    (
        rb"SQLite format 3\0",
        "a database, such as a combat log",
        "Choose a file that lists fighters.",
    ),
    (rb"\x1f\x8b|Rar!\x1a|7z\xbc\xaf|\xfd7zXZ|BZh\d1AY", "a compressed archive", _UNPACK),
)
_ARCHIVED = (
    ("word/document.xml", "a Word document", _PASTE),
    ("ppt/presentation.xml", "a PowerPoint presentation", _PASTE),
    ("xl/workbook.bin", "a binary Excel workbook", _SAVE),
    ("Index/Document.iwa", "a Numbers or Pages document", _SAVE),
    ("META-INF/container.xml", "an e-book", _PASTE),
    ("content.xml", "an OpenDocument text or drawing", _PASTE),
)
_TEXTS = (
    (r"(?m)^(fight .*rules=|add \S.* \w+=)", "a script of lines", "Play it with `combat run`."),
    (r"\A(---\n|- name:)", "YAML", "Save it as JSON, TOML or CSV."),
)
_TOML_TABLE = re.compile(r"^[ \t]*\[.+\][ \t]*(#.*)?\n(\s|#.*\n)*+[^\n=]+=", re.MULTILINE)
_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*(\{|\]|\[\s*[\[{"\d]|"[^"]*"\s*,))')
_XML = re.compile(r"\s*<([?!]|[\w:]+[^<>]*>\s*<|\w+\s[^<>]*=)")


def as_text(content: str | bytes, source: str, encoding: str | None, warn: Warn) -> str | bytes:
    """A text file's text, or an archive's bytes. Any other file is refused as what it is."""
    if isinstance(content, str):
        return with_newlines(content.lstrip("\ufeff"))
    for signature, what, hint in _SIGNATURES:
        if re.match(signature, content, re.DOTALL):
            raise _not_a_roster(what, hint).at(source)
    if not content.startswith(ZIP_MARKS):
        return decoded(content, source, encoding=encoding, warn=warn)
    if encoding:
        warn(f"{source} is not a text file, so naming its encoding has no effect.")
    return content


def parse(headers: Headers, content: str | bytes, source: str) -> ParsedRoster:
    """The records in a text or an archive. The suffix of `source` settles a doubt."""
    if isinstance(content, bytes):
        return _parse_archive(headers, content)
    content = _unfenced(content)
    suffix, start = source.rpartition(".")[2].lower(), content[:10_000]
    is_toml = suffix not in ("csv", "tsv", "json") and _TOML_TABLE.search(start)
    if suffix == "toml" or is_toml:
        from combat_es.roster import from_toml

        return from_toml.parse(headers, content)
    if _JSON.match(start) or (suffix == "json" and "{" in start):
        from combat_es.roster import from_json

        return from_json.parse(headers, content)
    if _XML.match(start):
        return _parse_xml(headers, content)
    if parsed := from_csv.parse(headers, content):
        return parsed
    for pattern, what, hint in _TEXTS:
        if re.search(pattern, start):
            raise _not_a_roster(what, hint)
    if parsed := from_stat_blocks.parse(headers, content):
        return parsed
    raise sheets.no_header()


def _unfenced(text: str) -> str:
    """A text less the ``` lines that a chat program puts round it. Its lines keep their numbers."""
    inside = re.fullmatch(r"(\s*+)```\w*(\n.*\n)```\s*", text, re.DOTALL)
    return inside[1] + inside[2] if inside else text


def _parse_archive(headers: Headers, data: bytes) -> ParsedRoster:
    from combat_es.roster import archives, from_workbook

    files = archives.unpacked(data)
    if b"encryption-data" in files.get("META-INF/manifest.xml", b""):
        raise Refused("This document has a password.", "Save a copy without one.")
    if "xl/workbook.xml" in files:
        return from_workbook.parse(headers, from_workbook.excel_sheets(files))
    if b"opendocument.spreadsheet" in files.get("mimetype", b"") and "content.xml" in files:
        content = decoded(files["content.xml"], "Its content")
        return from_workbook.parse(headers, from_workbook.open_document_sheets(content))
    for name, what, hint in _ARCHIVED:
        if name in files:
            raise _not_a_roster(what, hint)
    inside = [
        content
        for name, content in files.items()
        if name.lower().endswith((".ros", ".cat", ".gst")) and not name.startswith("__MACOSX/")
    ]
    if len(inside) != 1:
        raise _not_a_roster("a zip archive of other files", _UNPACK)
    return _parse_xml(headers, decoded(inside[0], "Its content"))


def _parse_xml(headers: Headers, text: str) -> ParsedRoster:
    from combat_es.roster import from_battlescribe, safe_xml

    if re.search(r"(?i)<(!doctype html|html|table)[\s>]", text[:2_000]):
        raise _not_a_roster("a web page", "Copy its table into a spreadsheet or a text file.")
    root = safe_xml.parse(text)
    if root.tag not in from_battlescribe.ROOTS:
        what = f"XML that begins with <{root.tag[:60]}>"
        raise _not_a_roster(what, "The only XML that is read is BattleScribe's.")
    return from_battlescribe.parse(headers, root)


def _not_a_roster(what: str, hint: str) -> Refused:
    return Refused(f"This is {what}, not a roster.", hint)

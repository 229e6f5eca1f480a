"""Parsing XML within the limits, and with no entities."""

import io
from collections.abc import Iterable
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from combat_es.errors import Refused
from combat_es.limits import at_most
from combat_es.roster import limits


def check(documents: Iterable[bytes]) -> None:
    """Refuse, without parsing them, documents that would take too much memory."""
    parts = 0
    for document in documents:
        if b"<!ENTITY" in document:
            raise _has_entities()
        parts += document.count(b"<") + document.count(b"=")
    at_most(limits.PARTS, parts, "XML tags and attributes")


def parse(text: str) -> Element:
    """The root of a document, with the namespaces taken off its tags and attributes."""
    check([text.encode(errors="replace")])
    depth, element = 0, Element("")
    try:
        for event, element in iterparse(
            io.StringIO(text.lstrip()), ("start", "end"), forbid_dtd=True
        ):
            depth += 1 if event == "start" else -1
            at_most(limits.DEPTH, depth, "levels of nesting")
            if event == "end":
                element.tag = _local(element.tag)
                if attributes := element.items():
                    element.attrib = {_local(key): value for key, value in attributes}
    except DefusedXmlException:
        raise _has_entities() from None
    except (ParseError, ValueError) as error:
        raise Refused(f"This XML is damaged: {error}.", "Export it again.") from None
    return element


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _has_entities() -> Refused:
    return Refused(
        "This XML declares entities or a document type, which can unpack to any size.",
        "No roster needs them. Export it again.",
    )

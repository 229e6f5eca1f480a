"""Each built-in system's actions, keys, fields, options, rules and ready-made fighters."""

import re

from program import data

SYSTEMS = ("deathzap", "freeform", "inquisitor", "w40k-rpg", "w40k2", "wfrp2")
FIELD_FACTS = ("role", "default", "starts_as", "names_fighter", "per_fighter", "of_weapon")


def observe():
    return {name: _system(data(f"rules {name}")) for name in SYSTEMS}


def _system(book):
    return {
        "actions": {name: _action(action) for name, action in book.get("actions", {}).items()},
        "keys": {name: _words(key) for name, key in book["keys"].items()},
        "fields": {name: _field(field) for name, field in book["fields"].items()},
        "options": {name: option["default"] for name, option in book["options"].items()},
        "option values": {name: option["readings"] for name, option in book["options"].items()},
        "field values": {
            name: words for name, field in book["fields"].items() if (words := _words(field))
        },
        "rules": list(book["rules"]),
        "ready-made": {name: line.split() for name, line in book.get("fighters", {}).items()},
    }


def _action(action):
    return {
        "usage": action["usage"],
        "keys": action["keys"],
        "arguments": {name: _words(each) for name, each in action["arguments"].items()},
    }


def _field(field):
    facts = {fact: field[fact] for fact in FIELD_FACTS}
    return {fact: value for fact, value in facts.items() if value or fact == "default"}


def _words(entry):
    """The fixed words or the die that an entry accepts, if it names any."""
    accepts = re.sub(r"^any of |^a fighter(,| or) |, with commas.*", "", entry["accepts"])
    words = re.split(", | or | and ", accepts)
    is_list = all(re.fullmatch(r"[\w+-]+", word) for word in words)
    return words if is_list and words != ["faces"] else []

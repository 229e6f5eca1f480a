"""Files that are not in UTF-8 are read as they were meant, and the guess is stated."""

import json
from pathlib import Path

import pytest

from tests.store.support import process

WESTERN = ["Zoë", "François Hélène", "Søren Åse", "Íñigo", "Þórr Guðrún", "Niccolò", "Gert’s"]


def fighters(combat):
    return list(json.loads(combat("show --json"))["fighters"])


def script(names, encoding):
    lines = ["fight A rules=freeform", *(f"add {name}" for name in names.split())]
    Path("a.fight").write_bytes("\r\n".join(lines).encode(encoding))


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *(("cp1252", names) for names in WESTERN),
        ("cp1250", "Łucja"),
        ("cp1250", "Wąsacz Błażej Michał"),
        ("cp1251", "Иван"),
        ("cp1251", "Иван Ольга Пётр"),
        ("cp1253", "Νίκος Ελένη"),
        ("mac-roman", "Zoë"),
        ("mac-roman", "Jürgen Jörg"),
        ("mac-roman", "François Hélène"),
        ("cp850", "Jürgen Jörg"),
        ("cp932", "たろう 山田"),
    ],
)
def test_the_encoding_is_guessed_and_the_guess_is_shown(combat, encoding, names):
    script(names, encoding)
    warning = combat("run a.fight").splitlines()[0]
    assert "a.fight is not in UTF-8" in warning
    assert f'"{names.split()[0]}"' in warning
    assert fighters(combat) == names.split()


def test_a_named_encoding_settles_what_no_guess_can(combat):
    script("Győző", "cp1250")
    assert "Warning" not in combat("run a.fight --encoding windows-1250")
    combat("roster - --encoding cp1250", input="name,hp\nJiří,3\n".encode("cp1250"))
    assert fighters(combat) == ["Győző", "Jiří"]


@pytest.mark.parametrize(
    ("encoding", "message"),
    [
        ("klingon", 'no encoding called "klingon"'),
        ("base64", 'no encoding called "base64"'),
        ("utf-8", "a.fight is not in the encoding utf-8"),
    ],
)
def test_a_wrong_encoding_is_refused(combat, encoding, message):
    script("Łucja", "cp1250")
    assert message in combat(f"run a.fight --encoding {encoding}", status=1)


def test_utf_8_needs_no_detector_and_gets_no_warning(combat):
    script("Łucja", "utf-8")
    ran = process("run", "a.fight", before="import sys; sys.modules['chardet'] = None")
    assert (ran.returncode, ran.stderr) == (0, "")

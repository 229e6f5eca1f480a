"""Any input gives a result or a refusal. For a longer run, set COMBAT_FUZZ to a number of seeds."""

import json
import os
import random
import re
from contextlib import suppress
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from cli.main import combat as group
from combat_es import Changes, Refused, limits
from combat_es.api.transfer import export_lines
from combat_es.kit.dice import expression
from combat_es.language.words import KEYWORDS, split
from projections import account, board
from projections.export.script import script
from projections.text import render
from tests.store.support import forged
from tests.support.games import FIXTURES, Game, memory_log
from tests.support.random_play import RandomPlay, rule_systems

SEEDS = range(int(os.environ.get("COMBAT_FUZZ", "2")))

ODD = [
    *"\"'“”’=,.#\\-+%/:{}[]<>*|\0\t\x1b\x85\u2028\u202e\ufeff\ud800ß²٣½İ🎲",
    *["", "0", "00", "-1", "1", "7", "100", "1001", "9" * 10, "9" * 5_000, "1e9", "1.5", "1_0"],
    *["d", "d0", "0d6", "d%", "2d6+", "1000d1000", "d6-99", "yes", "no", "none", "r", "roll"],
    *["last", "fight", "options", "#1", "{who}", "%s", "x" * 300, "+=", "-=", "name", "removed"],
]


def mangled(chance, line, vocabulary):
    """A line with a word or two swapped, added, dropped or broken."""
    pieces = re.findall(r'"[^"]*"|[^\s=,]+|.', line)
    for _ in range(chance.choice((1, 1, 2, 4))):
        at, word = chance.randrange(len(pieces) + 1), chance.choice(vocabulary)
        other = chance.choice(chance.choice((ODD, vocabulary)))
        match chance.randrange(5):
            case 0:
                pieces[at : at + 1] = [other]
            case 1:
                pieces.insert(at, other)
            case 2:
                del pieces[at : at + 1]
            case 3:
                pieces.append(f" {word}={other}")
            case 4:
                pieces.append(f" {chance.choice(vocabulary)}.{word}={other}")
    return "".join(pieces)


def vocabulary_of(fight):
    book = fight.book
    arguments = [name for action in book.actions.values() for name in action.arguments]
    readings = [str(value) for option in book.options.values() for value in option.readings]
    names = [f'"{name}"' for name in fight.state.names.values()]
    common = ["mod", "force", "secret", "reason", "with", "count", "like", "faces", "side", "round"]
    listed = (*book.fields, *book.groups, *book.keys, *book.actions, *book.options, *KEYWORDS)
    return [*listed, *arguments, *readings, *names * 5, *common]


def some_line(chance, play):
    name = f'"{chance.choice([*play.fight.chronicle.state.names.values(), "Nobody"])}"'
    like = chance.choice(sorted(play.system.ready_made) or ["x"])
    field = chance.choice(sorted(play.fight.chronicle.book.fields))
    others = [
        f"add New{chance.randrange(99)} like={like} side={chance.choice(('red', 'blue'))}",
        f"set {name} {field}={chance.choice(ODD)}",
        f"set {name} {field}-=3",
        f"roll {name} 2d6+1 faces=3,4",
        f"expect {name} {field}=1",
        f"remove {name}" if chance.random() < 0.2 else f"set {name} out=no",
        "ruling dice=auto seed=1",
        'note "Hello."',
        "fight Next rules=wfrp2",
        f'fight Next from="{play.fight.name}" keep=red',
    ]
    forced = " force=anyway" * (chance.random() < 0.5)
    action = chance.random() < 0.7 and play.line()
    return action + forced if action else chance.choice(others)


def show(fight):
    chronicle = fight.chronicle
    told = account.account(chronicle.book, chronicle.state, chronicle.steps[-1])
    for line in (*account.lines(told), *board.lines(chronicle)):
        render(line).encode()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", [*rule_systems(), "freeform"])
def test_a_mangled_line_or_answer_is_recorded_or_refused(rules, seed):
    chance, log = random.Random(seed), memory_log()
    play = RandomPlay(log, "wfrp2" if rules == "freeform" else rules, seed)
    if rules == "freeform":
        fighters = "".join(f'add "Fighter {n}" hp=9\n' for n in range(1, 5))
        fight = log.run(f"fight Free rules=freeform\n{fighters}")[0].fight
    else:
        fight = play.fight
    vocabulary = vocabulary_of(fight.chronicle)
    for _ in range(250):
        question, digest = fight.question, fight.digest
        answers = bool(question) and question.kind != "field" and chance.random() < 0.85
        line = play.reply(question) if answers else some_line(chance, play)
        line = mangled(chance, line, vocabulary) if chance.random() < 0.5 else line
        print(repr(line[:200]))
        try:
            if answers:
                fight.answer(line)
            elif line.startswith("fight"):
                show(log.start(line))
            else:
                fight.record(line)
        except Refused as refusal:
            said = refusal.message
            assert fight.digest == digest
            if question and chance.random() < 0.2:
                with suppress(Refused):
                    fight.undo()
        else:
            said = "Recorded."
            show(fight)
        assert said
    assert fight.verify().ok
    assert script([fight.chronicle]).startswith("fight ")


@given(
    st.text(max_size=60) | st.lists(st.sampled_from([*ODD, " ", "add"]), max_size=9).map("".join)
)
def test_any_text_is_split_or_refused(text):
    with suppress(Refused):
        assert split(text).text.encode() is not None


@given(st.text("0123456789dD%+- ²٣", max_size=14) | st.text(max_size=9))
def test_any_dice_expression_is_within_the_limits_or_refused(text):
    with suppress(Refused):
        dice = expression(text)
        assert expression(str(dice)) == dice
        assert sum(each.count for _, each in dice.handfuls) <= limits.DICE
        assert all(1 <= each.sides <= limits.FACES for _, each in dice.handfuls)


@pytest.mark.parametrize("unit", ['"', "'", "'a", "\\", "a=", "a.", "1,", "d6+", "= ", ", ", " "])
@pytest.mark.parametrize("start", ["", "note ", "roll ", "add X ", "Gertrude attack Sergeant hit="])
def test_the_longest_line_of_one_thing_repeated_ends(start, unit):
    game = Game.fixture("gertrude")
    with suppress(Refused):
        game(start + unit * ((limits.LINE_CHARACTERS - len(start)) // len(unit)))
    assert game.fight.verify().ok


def export_of(seed):
    name = ("gertrude", "the-riposte", "landing-pad", "three-orks")[seed % 4]
    log = memory_log()
    fight = log.run((FIXTURES / f"{name}.fight").read_text(encoding="utf-8"))[0].fight
    fight.record("note Hello")
    fight.amend(fight.whatif(Changes(replace=[("last", "note Goodbye")])))
    fight.undo()
    fight.rewind(3)
    fight.redo()
    return b"".join(export_lines(log, [fight]))


def statuses(*commands):
    runs = (CliRunner().invoke(group, each.split(), catch_exceptions=False) for each in commands)
    return [run.exit_code for run in runs]


@pytest.mark.parametrize("seed", SEEDS)
def test_an_export_with_mangled_bytes_is_imported_or_refused(combat, seed):
    chance, export = random.Random(seed), export_of(seed)
    for _ in range(40):
        data = bytearray(export)
        at = chance.randrange(chance.choice((250, len(data))))
        odd = chance.choice(ODD).encode(errors="surrogatepass")
        data[at : at + chance.choice((0, 1, 30, 3_000))] = chance.choice((odd, chance.randbytes(3)))
        Path("in.jsonl").write_bytes(data)
        if statuses("import in.jsonl") == [0]:
            combat("verify")
            Path("combat.db").unlink()
        assert not Path("combat.db").exists()


def places(value):
    """Every list or object inside, with each of its keys."""
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


def forge(chance, events):
    event = chance.choice([events[0], *events])["event"]
    holder, key = chance.choice(list(places(event)))
    like = [each[k] for each, k in places(events[1:]) if type(each[k]) is type(holder[key])]
    match chance.randrange(6):
        case 0:
            events.insert(chance.randrange(len(events)), chance.choice(events))
        case 1:
            events.remove(chance.choice(events))
        case 2 if key != "type":
            del holder[key]
        case 3 if key != "type":
            holder[key] = chance.choice([None, -1, 0, 10**30, 1.5, True, "", "{", "#9", [], {}])
        case _:
            holder[key] = json.loads(json.dumps(chance.choice(like or [None])))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_forged_export_is_refused_or_leaves_a_fight_that_every_report_takes(combat, seed):
    chance, export = random.Random(seed), export_of(seed)
    reports = ("show --for players", "replay", "history --all", "why", "rulings")
    reports += ("verify", "whatif", "whatif --drop 2", "odds")
    stories = ("export --detail full", "export --format html", "export --format script")
    for _ in range(25):
        Path("in.jsonl").write_bytes(forged(export, lambda _, events: forge(chance, events)))
        if statuses("import in.jsonl") == [0]:
            assert statuses("show") == [0]
            assert {*statuses(*reports, *stories, "undo 2", "redo")} <= {0, 1}
            Path("combat.db").unlink()
        assert not Path("combat.db").exists()

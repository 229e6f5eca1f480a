"""Every command and flag in use, in every system: exit statuses, and the shapes of the JSON."""

import json
import os
import shlex
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from program import frozen, run
from shapes import Shapes


class Game(NamedTuple):
    """A script, and one of its steps split into its line and its answers."""

    script: str
    step: int
    line: str
    answers: str
    change: str
    option: str


GAMES = {
    "wfrp2": Game(
        "gertrude", 8, "Sergeant charge Gertrude",
        "hit=48 defence=parry defend=77 damage=6", "8:defend=77", "fury=off",
    ),
    "inquisitor": Game(
        "the-riposte", 5, "Kal attack Cultist defence=dodge defend=30 hit=70 location=90",
        "damage=6,5 shock=80 knockback=2 footing=10", "5:hit=99", "riposte=margin-under-half",
    ),
    "w40k-rpg": Game(
        "landing-pad", 15, "Grot shoot Brann",
        "hit=3 defence=none,none damage=9", "15:hit=99", "cover=4",
    ),
    "w40k2": Game(
        "three-orks", 5, '"Ork 1" attack Marine charge=yes',
        '"Ork 1".dice=6 Marine.dice=5,2 parry=6 reroll=1 wound=1,4,2,3,5', "1:s=5", "defaults=ask",
    ),
    "deathzap": Game(
        "templars", 3, "Templars attack Mutants bouts=3",
        "ma=5,7,9 df=3,3,3", "2:lv=4", "melee=figure",
    ),
    "freeform": Game("the-tavern", 5, "roll Zoë 2d6+1", "faces=4,5", "1:hp=9", "defaults=ask"),
    "snowballs": Game(
        "the-yard", 3, "Mab throw Pip", "hit=3 dare=catch catch=4", "1:coat=8", "neck=0"
    ),
}  # fmt: skip

STALE = "--if-digest 0123456789abcdef"
PLAYERS = " --for players"


class Session:
    def __init__(self):
        self.shapes, self.failures, self.flags = Shapes(), {}, {}
        self.log = ""

    def use(self, name):
        self.log = name
        os.environ["COMBAT_LOG"] = f"{name}.db"

    def run(self, arguments, stdin=None):
        command, *words = shlex.split(arguments)
        self.flags.setdefault(command, set()).update(w for w in words if w.startswith("-"))
        status, out, _ = run(arguments, stdin)
        if status:
            self.failures.setdefault(self.log, []).append(f"{status}: {arguments}")
        return out

    def json(self, arguments, stdin=None, label=None):
        out = self.run(f"{arguments} --json", stdin)
        label = (label or arguments.split()[0]) + (PLAYERS if PLAYERS in arguments else "")
        document = json.loads(out) if out else None
        self.shapes.add(f"{label} $", document)
        return document

    def both(self, arguments, label=None):
        for audience in ("", PLAYERS):
            self.json(arguments + audience, label=label)

    def write(self, arguments, stdin=None, label=None):
        """Write for the players, take it back, and write for the referee."""
        self.json(arguments + PLAYERS, stdin, label)
        self.json("undo" + PLAYERS)
        return self.json(arguments, stdin, label)


def observe():
    session = Session()
    for name, game in GAMES.items():
        session.use(name)
        _play(session, game)
    for part in (_arguments, _drift, _secrets, _housekeeping, _refusals):
        session.use(part.__name__.strip("_"))
        part(session)
    return {
        "failures": session.failures,
        "flags used": {name: sorted(flags) for name, flags in sorted(session.flags.items())},
        "shapes": session.shapes.described(),
    }


def _reports(session):
    for report in ("show", "history", "replay --from last", "verify"):
        session.both(report)
    session.both("why last", "why STEP")


def _play(session, game):
    session.json("run -", frozen(f"scripts/{game.script}.fight"))
    fighter = shlex.quote(next(iter(session.json("show")["fighters"])))
    session.both(f"why {game.step}", "why STEP")
    session.both(f"why {fighter}", "why FIGHTER")
    session.both("rules")
    session.both(f"whatif {game.option}")
    session.json(f"amend {game.change} --yes --drop-illegal --reason misread")
    session.json("undo")
    session.json(f"rewind {game.step - 1}")
    session.json(f"odds {game.line}")
    session.write(f"record {game.line} --wait")
    _reports(session)
    session.json(f"answer {game.answers}")
    session.json(f"record ruling {game.option} reason=voted")
    _reports(session)
    session.both("rulings")
    session.json("history --all", label="history --all")


def _arguments(session):
    session.json("run -" + PLAYERS, frozen("scripts/the-ferry.fight"))
    session.json("run -", frozen("scripts/the-riposte.fight"))
    session.both("whatif", "whatif alone")
    session.both("whatif riposte=margin-under-half --drop-illegal")
    session.json("run -", frozen("scripts/gertrude.fight"))
    session.both("whatif 4:hit=12")
    session.both("whatif --drop 8")
    session.both('whatif --replace 4 "Gertrude aim" --insert 4 "note Hush"')
    session.json('amend --drop 8 --replace 4 "Gertrude aim" --insert 4 "note Hush" -y')
    session.json("undo 1")
    session.both("odds Sergeant charge Gertrude --at 7 --with fury=off --fields")
    session.both("odds roll 2d6")
    session.both("why 8 parry", "why STEP")
    session.both("why Gertrude wounds", "why FIGHTER")
    session.both("show --at 4")
    session.both("replay --from 4 --to 8 --step")
    session.json("rewind 7" + PLAYERS)
    session.json("redo")
    session.json("undo")
    session.json("redo 1" + PLAYERS)
    session.json("undo")
    session.json("record Sergeant charge Gertrude --wait")
    session.json("answer 11 --wait" + PLAYERS)
    session.both("odds")
    session.json("answer --back 12 --wait")
    session.json("answer back")
    session.json("answer 13 parry 21" + PLAYERS)
    session.json("history --all", label="history --all")
    digest = session.json("show")["digest"]
    session.both(f"verify --digest {digest[:12]}")
    session.both("record expect Gertrude wounds=12", "record expect")
    session.json(f"record note Dusk --if-digest {digest}")
    session.both("luck")
    session.json('luck --session "The road north"')
    session.json("run -", "add Page side=law ag=20 init=1\nGertrude attack Page force=yes\n")


def _drift(session):
    session.json("run -", frozen("scripts/the-green.fight"))
    session.both("whatif 2:ag=60 --drop-illegal")
    session.both("whatif --drop 8")
    with patch("cudgels.CHART", ((100, "body"),)):
        session.both("verify")
        session.json("whatif band=0")


def _secrets(session):
    session.json("run -", frozen("scripts/gertrude.fight"))
    session.write("record add Ogre side=law like=brute secret=yes init=1")
    session.write("record note Rotten secret=yes")
    session.write("record set Sergeant wounds=3 secret=yes")
    session.write("record Gertrude attack Ogre hit=31 damage=7")
    _reports(session)
    session.write("record Ogre attack Gertrude force=yes secret=yes --wait")
    _reports(session)
    for refused in ("history --all", "export -f jsonl", "export -f script", "whatif 9:t=20"):
        session.run(refused + PLAYERS)
    session.run("odds Gertrude attack Ogre --at 9" + PLAYERS)


def _housekeeping(session):
    session.json("new Ford rules=wfrp2 session=Friday")
    session.write("roster - --wait", frozen("rosters/ambush.csv"))
    session.json("new Mill rules=wfrp2 session=Friday" + PLAYERS)
    Path("ambush.toml").write_text(frozen("rosters/ambush.toml"), encoding="utf-8")
    session.json("roster ambush.toml")
    session.json("record fight Inn from=Ford keep=party", label="record fight")
    session.json("fights Mill --rename Weir --session Sunday --archive")
    session.both("fights --all")
    session.json("fights Weir --unarchive")
    session.json("show --fight Ford --log housekeeping.db")
    session.run("--fight Ford --log housekeeping.db show")
    session.both("rules --systems", "rules --systems")
    session.json("rules wfrp2 parry", label="rules TOPIC")
    session.json("rulings wfrp2")
    for name in ("md", "txt", "bbcode", "html", "script", "jsonl"):
        session.json(f"export --format {name}")
    for detail in ("story", "dice", "full"):
        session.json(f"export --session Friday --detail {detail}" + PLAYERS)
    session.json("export --for discord")
    session.json("export --for referee --output story.json -f md")
    session.run("export --all -o backup.jsonl")
    session.json("import backup.jsonl")
    session.json("import - --log copy.db", Path("backup.jsonl").read_text(encoding="utf-8"))
    session.run("play", "note Dusk\nshow\n")
    session.run("demo --no-pause")
    for shell in ("bash", "zsh", "fish"):
        session.run(f"completion {shell}")


def _refusals(session):
    session.run("show")
    session.json("run -", frozen("scripts/gertrude.fight"))
    session.run("run -", "note Dusk\nexpect Gertrude wounds=1\n")
    for arguments in (
        "record expect Gertrude wounds=1", "record Nobody attack Gertrude", "answer 5", "redo",
        "rewind 99", "why 99", "show --fight Nowhere", "new Moor rules=chess", "amend 8:defend=77",
        "verify --digest 0123456789abcdef", "import - ",
        "dance", "show --loudly", "rewind", "export --format pdf", "undo many",
    ):  # fmt: skip
        session.run(arguments, "")
    Path("backup.jsonl").write_text(session.run("export -f jsonl"), encoding="utf-8")
    for write in (
        "record note Dusk", "answer 5", "undo", "redo", "rewind 4", "amend 8:defend=77 --yes",
        "new Moor rules=wfrp2", "fights --rename Moor", "roster ambush.toml", "run -",
        "import backup.jsonl",
    ):  # fmt: skip
        session.run(f"{write} {STALE}", "note Dusk\n")

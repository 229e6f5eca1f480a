"""An exported line names a whole side or squad in one word."""

import pytest

HILL = """\
fight Hill rules=w40k2
add Ork count=3 side=orks squad=Boyz ld=7
add Nob side=orks ld=8
"""


@pytest.mark.parametrize(
    ("lines", "written"),
    [
        ("test Boyz ld test=1,2", "test Boyz ld test=1,2"),
        ("set orks ws=3", "set orks ws=3"),
        ("remove all Ork", "remove Boyz"),
        ("set Nob,ork1,ork2 ws=3", 'set Nob,"Ork 1","Ork 2" ws=3'),
        ("add Boyz side=foes\nset all Ork ws=3", 'set "Ork 1","Ork 2","Ork 3" ws=3'),
    ],
)
def test_a_group_is_written_by_a_name_that_reads_back_as_it(combat, lines, written):
    combat("run -", input=f"{HILL}{lines}\n")
    script = combat("export --format script")
    assert script.splitlines()[-1] == written
    combat("--log again.db run -", input=script)
    assert combat("--log again.db export --format script") == script


@pytest.mark.parametrize("side", ["Goblin", "gob", "all", "off", "prone", "set"])
def test_a_side_with_an_awkward_name_reads_back(combat, side):
    lines = "hurt all Goblin 3\nset all Goblin ws=1\ncondition all Goblin slow\nremove all Goblin\n"
    combat("run -", input=f"fight X rules=w40k2\nadd Goblin count=3 w=9 side={side}\n{lines}")
    script = combat("export --format script")
    combat("--log again.db run -", input=script)
    assert combat("--log again.db history") == combat("history")

import pytest

from tests.rosters.support import added, loaded, refusal, zipped


def profile(name, kind, **values):
    cells = "".join(
        f'<characteristic name="{key.replace("_", " ")}">{value}</characteristic>'
        for key, value in values.items()
    )
    return (
        f'<profile name="{name}" typeName="{kind}">'
        f"<characteristics>{cells}</characteristics></profile>"
    )


def selection(name, kind, *parts, number=1, profiles=""):
    return (
        f'<selection name="{name}" type="{kind}" number="{number}"><profiles>{profiles}</profiles>'
        f"<selections>{''.join(parts)}</selections></selection>"
    )


REAVER = profile("Reaver", "Unit", WS=4, S=4, T=4)
BOSS = profile("Reaver Boss", "Unit", WS=5, S=4, T=4)
AXE = profile("Axe", "Weapon", Short_range="Close Combat", Strength=5, Save_Modifier=-2)
MAIL = profile("Mail", "Armour", Saving_Throw="3+ (on 2D6)")
GEAR = selection("Gear", "upgrade", profiles=AXE + MAIL)
SQUAD = selection(
    "Reavers",
    "unit",
    selection("Reaver with knife", "model", number=2),
    selection("Reaver Boss", "model", GEAR),
    profiles=REAVER + BOSS,
)
ARMY = (
    '<roster name="Void Host" xmlns="http://www.battlescribe.net/schema/rosterSchema"><forces>'
    f"<force><selections>{SQUAD}{SQUAD}{selection('Tank', 'model')}</selections></force>"
    "</forces></roster>"
)


@pytest.mark.parametrize("content", [ARMY, zipped({"Void Host.ros": ARMY})], ids=["ros", "rosz"])
def test_an_army_list_gives_its_models_in_their_squads_with_their_gear(content):
    reaver = 'add "Reaver with knife" count=2 ws=4 s=4 t=4 side="Void Host"'
    boss = 'ws=5 s=4 t=4 side="Void Host" save=3+/2d6 weapon=Axe axe.weapon-s=5 axe.weapon-save=-2'
    lines = (
        f'{reaver} squad=Reavers\nadd "Reaver Boss" {boss} squad=Reavers\n'
        f'{reaver} squad="Reavers (2)"\nadd "Reaver Boss 2" {boss} squad="Reavers (2)"'
    )
    fighters, [warning] = loaded(content, "army", "w40k2")
    assert fighters == added(lines, "w40k2")
    assert warning.startswith("Tank has no fighter's profile")


def test_a_catalogue_gives_each_different_profile_and_no_weapon():
    walker = profile("Walker", "Walker", WS=6, S=7, T="AV 10", Side=12)
    catalogue = f"<catalogue>{REAVER}{AXE}{REAVER}{walker}</catalogue>"
    fighters, [note] = loaded(catalogue, "a.cat", "w40k2")
    assert fighters == added("add Reaver ws=4 s=4 t=4\nadd Walker ws=6 s=7", "w40k2")
    assert 'Walker, T: t cannot be "AV 10"' in note


def test_a_file_for_another_game_says_so():
    assert "no profile in it fits deathzap" in refusal(ARMY, rules="deathzap")

"""The documented Python names, each with its parameters if it can be called."""

import inspect
from pkgutil import resolve_name

import combat_es
from combat_es import kit

# Programs are handed these, and never build them.
NOT_BUILT = {"Act", "ArmedFighter", "Chronicle", "Damaged", "Faces", "Fight", "Fighter", "Kind",
             "Log", "LogError", "MovedOn", "CheckFailed", "Options", "Question", "Revision", "Step",
             "Summary", "Table", "Value", "Combatant"}  # fmt: skip
UNDOCUMENTED = {"check_drift", "progress", "secrets", "supplied", "seed"}

MEMBERS = {
    "combat_es": " ".join(combat_es.__all__),
    "combat_es:Log": "start fight fights session run relist author close",
    "combat_es:Fight": "name state question chronicle events digest suggest odds whatif verify "
    "refresh record answer back add_roster undo redo rewind amend",
    "combat_es:Chronicle": "book steps state audit until summary",
    "combat_es:Step": "number line text question at by",
    "combat_es:Question": "kind who key count sides needed choices default",
    "combat_es:Revision": "before after",
    "combat_es.kit": " ".join(kit.__all__),
    "combat_es.kit:Act": "who target get refuse_mod",
    "combat_es.kit:ArmedFighter": "weapon first_weapon always_at_hand wielded wielding weapons",
    "combat_es.kit:Clock": "round turn",
    "combat_es.kit:Dice": "count sides",
    "combat_es.kit:Expression": "handfuls bonus",
    "combat_es.kit:Fighter": "name side pronouns out removed typed is_enemy_of",
    "combat_es.kit:Kind": "parse load store",
    "combat_es.kit:Rule": "id summary origin term when die refuses",
    "combat_es.kit:Sum": "label terms of plus at_least at_most total",
    "combat_es.kit:Table": "fighter fighters standing roll choose last_roll test successes "
    "failures total resolve scope endless until_decided fold",
    "combat_es.kit.dice": "Stepped",
    "combat_es.kit.percentile": "Chart with_bands passes read_test degrees bonus swapped look_up",
    "combat_es.kit.turns": "FREE HALF FULL INITIATIVE TIES TURNS SURPRISE INIT PHRASES Combatant "
    "TurnClock Turns",
    "combat_es.kit.turns:Combatant": "ag initiative surprised half_actions has_struck last_turn",
    "combat_es.kit.turns:TurnClock": "begun acting",
    "combat_es.kit.turns:Turns": "check_not_started start arrive settle may_begin spend finish "
    "give_up enter",
    "projections.account": "account lines",
    "projections.board": "lines",
    "projections.secrecy": "for_players",
    "projections.text": "render",
}


def observe():
    return {owner: _members(resolve_name(owner), names.split()) for owner, names in MEMBERS.items()}


def _members(owner, names):
    return {name: _described(name, getattr(owner, name)) for name in names if hasattr(owner, name)}


def _described(name, member):
    """A list of parameters, a constant's value, or None for a name that need only exist."""
    if isinstance(member, int):
        return member
    if name in NOT_BUILT or not (inspect.isroutine(member) or inspect.isclass(member)):
        return None
    parameters = inspect.signature(member).parameters.values()
    return [_parameter(each) for each in parameters if not _is_left_out(each)]


def _is_left_out(parameter):
    is_optional = parameter.default is not parameter.empty
    return parameter.name == "self" or (is_optional and parameter.name in UNDOCUMENTED)


def _parameter(parameter):
    """`name`, `name=default`, `*` or `**`. One that can only be given by name starts with a dot."""
    if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
        return "*" if parameter.kind is parameter.VAR_POSITIONAL else "**"
    name = "." * (parameter.kind is parameter.KEYWORD_ONLY) + parameter.name
    if parameter.default is parameter.empty:
        return name
    is_plain = isinstance(parameter.default, str | int | None)
    return f"{name}={parameter.default!r}" if is_plain else f"{name}=..."

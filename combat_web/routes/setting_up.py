"""The referee's forms: starting a fight, and adding, changing and removing fighters."""

from contextlib import suppress

from starlette.responses import Response

from combat_es import Refused, installed
from combat_es.api.requests import as_pairs
from combat_es.errors import NoFight
from combat_es.limits import FIGHTERS
from combat_es.spelling import quote
from combat_web import limits
from combat_web.visits import Routes, Visit
from projections.reference.lookup import usable_systems
from projections.views.controls import field_inputs, option_inputs

GUIDED = {"book": "full", "criticals": "apply"}
"""The automation that a script has to ask for. A form turns on whatever of it a system has."""

routes = Routes()


@routes("GET /fights", "referee", "reports")
def fights(visit: Visit) -> Response:
    listed = visit.log_view.fights()
    return visit.page("fights", listed=listed, systems=[each.book for each in usable_systems()])


@routes("GET /fights/new", "referee", "reports")
def new_fight(visit: Visit) -> Response:
    system, earlier, sides, winner = installed.system(visit["rules"]), None, [], None
    with suppress(NoFight):
        if visit.view.fight.listing.rules == system.name:
            earlier = visit.view.fight.listing
            board = visit.view.board()
            sides, winner = list(dict.fromkeys(row.side for row in board.rows)), board.status.winner
    options = option_inputs(system)
    return visit.page(
        "new_fight",
        book=system.book,
        options=options,
        guided={o.name: GUIDED[o.name] for o in options if GUIDED.get(o.name) in o.choices},
        earlier=earlier,
        sides=sides,
        winner=winner,
        has_rulings=bool(visit.log.log.precedents(system.name)),
    )


@routes("POST /fights", "referee")
def start(visit: Visit) -> Response:
    values = visit.prefixed("value:")
    if visit["keep"]:
        values |= {"from": visit["from"], "keep": visit["keep"]}
    visit.log_view.start(f"fight {quote(visit['name'], always=True)} {as_pairs(values)}")
    return visit.done(go_to="/")


@routes("GET /fighters/new", "referee")
def new_fighters(visit: Visit) -> Response:
    system = visit.view.fight.system
    return visit.fight_page(
        "new_fighters",
        kinds=list(system.ready_made),
        fields=field_inputs(system, of_newcomer=True),
        has_gear=system.gear is not None,
        sides=dict.fromkeys((*(row.side for row in visit.view.board().rows), "party", "foes")),
    )


@routes("POST /fighters", "referee")
def add(visit: Visit) -> Response:
    name = visit["name"] or visit["value:like"].replace("-", " ").capitalize()
    if not name:
        raise Refused("The fighter needs a name.")
    values = visit.prefixed("value:")
    if values.get("count") == "1":
        del values["count"]
    line = f"add {quote(name, always=True)} {as_pairs(values)} {visit['more']}"
    visit.view.record(line, if_digest=visit.if_digest, ask=True)
    return visit.done(f"Added {name}.")


@routes("POST /rosters", "referee", "reports", limits.UPLOAD_BYTES)
def roster(visit: Visit) -> Response:
    source, data = visit.received.files.get("file", ("", b""))
    pasted = visit.received.values.get("pasted", "")
    if bool(source) == bool(pasted.strip()):
        raise Refused("Either choose a file, or paste the fighters.")
    _, warnings = visit.view.add_roster(
        data if source else pasted,
        source=source or "pasted text",
        only=[name.strip() for name in visit["only"].split(",") if name.strip()],
        side=visit["side"] or None,
        count=visit.number("count", 1, FIGHTERS) if visit["count"] else None,
        if_digest=visit.if_digest,
        ask=True,
    )
    return visit.done("Added the fighters.", *warnings)


@routes("GET /fighter/edit", "referee")
def edit_fighter(visit: Visit) -> Response:
    sheet, view = visit.view.sheet(visit["who"]), visit.view
    return visit.fight_page(
        "edit_fighter",
        sheet=sheet,
        fields=field_inputs(view.fight.system, of_newcomer=False),
        present={"name": sheet.name, **view.board().summary["fighters"][sheet.name]},
    )


@routes("POST /fighter/edit", "referee")
def set_fields(visit: Visit) -> Response:
    name, changes = visit.view.sheet(visit["who"]).name, as_pairs(visit.prefixed("value:"))
    if not (changes or visit["more"]):
        raise Refused("No field was changed.")
    line = f"set {quote(name, always=True)} {changes} {visit['more']}"
    visit.view.record(line, if_digest=visit.if_digest, ask=True)
    return visit.done()


@routes("POST /fighter/remove", "referee")
def remove(visit: Visit) -> Response:
    name = visit.view.sheet(visit["who"]).name
    visit.view.record(f"remove {quote(name, always=True)}", if_digest=visit.if_digest, ask=True)
    return visit.done()

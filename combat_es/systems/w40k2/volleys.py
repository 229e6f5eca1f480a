"""A whole squad's shooting, with one handful of dice for each kind of gun."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable

from combat_es.errors import listed
from combat_es.kit import Act, Action, Argument, Number, Offer
from combat_es.systems.w40k2 import rounds, shooting, sums
from combat_es.systems.w40k2.model import Model, W40k
from combat_es.systems.w40k2.morale import squad_of
from combat_es.systems.w40k2.qualities import IS_PISTOL
from combat_es.systems.w40k2.shooting import Gun
from combat_es.systems.w40k2.weapons import gun_of, weapon_blow

FIRERS = Argument("firers", Number(1), "How many of the squad fire, from the commonest gun down")

FIRED = "already fired"


@Action(
    "volley",
    "A squad shoots, with one handful of dice for the models that are alike. It leaves out those "
    "who have shot, or are jammed, out of range, in contact or unseen.",
    "reading",
    by="squad",
    targets="many",
    keys=shooting.KEYS,
    arguments=(*shooting.CIRCUMSTANCES, FIRERS),
    offer=Offer(suits=lambda model: model.squad),
)
def volley(table: W40k, act: Act[Model]) -> None:
    guns = _ready_guns(table, act)
    most = act.get(FIRERS) or len(guns)
    if most > len(guns):
        raise volley.rule.refuses(f"Only {len(guns)} of the squad can fire.", "Leave out firers=.")
    for place, alike in enumerate(_alike(table, act, guns)):
        firers, most = alike[:most], max(0, most - len(alike))
        targets = [each for each in act.targets if not each.out]
        if not (firers and targets):
            return
        for model, _ in firers:
            model.shot_in = rounds.this_round(table)
        first = firers[0][0]
        table.resolve(volley.rule, "several" if firers[1:] else "one", first, models=len(firers))
        with table.scope(first.id if place else ""):
            shooting.fire(table, act, firers, targets)


def _ready_guns(table: W40k, act: Act[Model]) -> list[Gun]:
    """The guns of those who can fire. It says why the others cannot."""
    named = act.who.wielded if act.line.weapon else None
    guns: list[Gun] = []
    hindrances: Counter[str] = Counter()
    for model in squad_of(table, act.who):
        if model.out or (named and named not in model.weapons):
            continue
        if model.unseen and model is not act.who:
            table.warn(volley.rule, f"{model} is unseen, and so does not fire.", model)
            continue
        with model.wielding(gun := named or gun_of(model)):
            if hindrance := _hindrance(table, act, model):
                hindrances[hindrance] += 1
            else:
                guns.append((model, gun))
    reasons = listed((f"{count} {why}" for why, count in hindrances.items()), "and")
    if not guns:
        hint = "If a new round has begun, type `round`." if hindrances[FIRED] else ""
        raise volley.rule.refuses(f"Nobody in the squad can fire: {reasons}.", hint)
    if reasons:
        table.resolve(volley.rule, "left-out", act.who, reasons=reasons)
    return guns


def _hindrance(table: W40k, act: Act[Model], model: Model) -> str:
    if not (model.weapon_range or IS_PISTOL.is_on(model)):
        return "with no weapon-range"
    if not shooting.reaches(model, act[shooting.RANGE]):
        return "out of range"
    if act.forced:
        return ""
    if model.jams:
        return "jammed"
    if model.shot_in == rounds.this_round(table):
        return FIRED
    return "in contact" if rounds.in_contact(table, model) else ""


def _alike(table: W40k, act: Act[Model], guns: Iterable[Gun]) -> list[list[Gun]]:
    """The guns that need the same roll and do the same harm, the largest group first."""
    groups: defaultdict[Hashable, list[Gun]] = defaultdict(list)
    for model, gun in guns:
        with model.wielding(gun):
            blow = weapon_blow(model)
            needed = shooting.needed_to_hit(table, act, model).total
            added = (
                table.modifiers(each, model, act.target) for each in (sums.TO_WOUND, sums.DAMAGE)
            )
            totals = (sum(term.value for term in terms) for terms in added)
            groups[needed, str(blow), blow.is_blast, model.sustained, *totals].append((model, gun))
    return sorted(groups.values(), key=len, reverse=True)

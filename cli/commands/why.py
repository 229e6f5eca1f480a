import click
from msgspec.structs import asdict

from cli import options, output
from cli.audience import seen_by
from cli.place import Place, pass_place
from combat_es import Chronicle
from combat_es.model.lines import ActionLine
from combat_es.spelling import candidates, find
from projections import explanation, ledger, plain_data


@click.command()
@click.argument("words", metavar="[STEP [RULE]... | FIGHTER [FIELD]]", nargs=-1)
@options.audience
@options.as_json
@pass_place
def command(place: Place, words: tuple[str, ...], audience: str, as_json: bool) -> None:
    """Explain how a step, or a fighter's field, came out as it did.

    For a step, by default the latest exchange, it gives every die and sum with its rule, and the
    options that bore on it, ready for `whatif`; name rules to see just those. For a fighter's field
    it lists every step that changed it.

    \b
    Example:
      combat why 4
      combat why 4 parry
      combat why Gertrude wounds
    """
    whole = place.fight().chronicle
    fight = seen_by(audience, whole)
    if not words:
        exchanges = [step for step in fight.steps if isinstance(step.line, ActionLine)]
        _step(fight.until((exchanges or fight.steps)[-1].number), (), as_json)
    elif words[0].isdigit() or words[0].lower() == "last":
        _step(fight.until(words[0]), words[1:], as_json)
    else:
        _fighter(fight, words, _visibility(whole, audience), as_json)


def _step(fight: Chronicle, rules: tuple[str, ...], as_json: bool) -> None:
    ruled_at = explanation.rulings_in_force(fight.steps)
    explained = explanation.explain(fight.book, fight.state, fight.steps[-1], ruled_at)
    if rules:
        explained = explanation.narrowed(explained, fight.steps[-1], rules)
    if as_json:
        data = plain_data.step_data(fight.book, fight.state, fight.steps[-1])
        output.say_json(asdict(explained) | {name: data[name] for name in ("spare", "waiting")})
    else:
        output.say_all(explanation.lines(explained))


def _visibility(whole: Chronicle, audience: str) -> ledger.Shows:
    if audience == "referee":
        return lambda who, field: True
    from projections.secrecy import secrets_of

    return secrets_of(whole).shows


def _fighter(fight: Chronicle, words: tuple[str, ...], shows: ledger.Shows, as_json: bool) -> None:
    names = fight.state.nameable
    has_field = len(words) > 1 and not candidates(" ".join(words), names)
    who = find(" ".join(words[:-1] if has_field else words), names, "fighter")
    ledgers = ledger.ledgers(fight, who, words[-1] if has_field else None, shows)
    if as_json:
        output.say_json({"fighter": names[who], "fields": ledgers})
    elif ledgers:
        output.say_all(line for each in ledgers for line in ledger.lines(each))
    else:
        output.say(f"No change to {names[who]} can be shown.")

import shutil
from pathlib import Path

import click

from cli import options, output
from cli.audience import seen_by
from cli.place import Place, pass_place
from combat_es import Chronicle, Refused
from projections.reference import Subject
from projections.text import Line, Span, columns, dim, strong

NARROWEST, WIDEST = 60, 100


@click.command()
@click.argument("system", required=False)
@click.argument("topic", required=False)
@click.option("--systems", "list_systems", is_flag=True, help="List the installed rule systems.")
@options.audience
@options.as_json
@pass_place
def command(
    place: Place,
    system: str | None,
    topic: str | None,
    list_systems: bool,
    audience: str,
    as_json: bool,
) -> None:
    """List a rule system's actions, fields, keys, options and rules.

    With no SYSTEM it is the current fight's, with the options as they now stand. With no fight
    either, the installed systems are listed.

    TOPIC is actions, arguments, keys, fields, options, rules, fighters (the ready-made ones),
    unchecked, or any word to look for.

    \b
    Example:
      combat rules
      combat rules options
      combat rules wfrp2 parry
      combat rules --systems
    """
    from difflib import get_close_matches

    from combat_es import installed
    from combat_es.spelling import folded

    if list_systems:
        return _list_systems(as_json)
    if system is None:
        if fight := _current(place):
            return _describe(_of_fight(fight, audience), None, as_json)
        return _list_systems(as_json)
    try:
        named = installed.system(system)
    except Refused as missing:
        fight = _current(place)
        if fight and folded(system) == fight.book.name:
            return _describe(_of_fight(fight, audience), topic, as_json)
        if not fight or topic is not None or not isinstance(missing, installed.NotInstalled):
            raise
        try:
            return _describe(_of_fight(fight, audience), system, as_json)
        except Refused as no_topic:
            # The one word is neither a system nor a topic, and either may have been meant.
            if get_close_matches(folded(system), installed.names()):
                raise missing from None
            raise Refused(
                f'Nothing in {fight.book.name} mentions "{system[:60]}", and no rule system has '
                "that name.",
                f"{no_topic.hint} `rules --systems` lists the rule systems.",
            ) from None
    return _describe(Subject(named.book, named.ready_made), topic, as_json)


def _current(place: Place) -> Chronicle | None:
    has_log = "://" in place.location or Path(place.location).expanduser().exists()
    if place.fight_name or (has_log and any(not each.archived for each in place.log().fights())):
        return place.fight().chronicle
    return None


def _of_fight(fight: Chronicle, audience: str) -> Subject:
    from combat_es import installed

    seen = seen_by(audience, fight).state.options
    present = {name: seen.get(name) for name in fight.state.options}
    try:
        system = installed.system(fight.book.name)
    except Refused:
        output.warn(f"{fight.book.name} cannot be loaded, so these are the rules as stored.")
        return Subject(fight.book, {}, present)
    return Subject(system.book, system.ready_made, present)


def _describe(subject: Subject, topic: str | None, as_json: bool) -> None:
    from projections.reference import page, topics

    shown = topics.topics(subject)
    if topic is not None:
        shown = topics.narrowed(shown, topic)
    if as_json:
        output.say_json(page.data(subject, shown))
        return
    width = max(NARROWEST, min(shutil.get_terminal_size().columns, WIDEST))
    output.say_all(page.lines(subject, shown, width, is_whole=topic is None))
    if topic is None:
        narrower = f"combat rules {subject.book.name} options"
        output.say("", dim(f"For less, add a topic or any word: {narrower}"))


def _list_systems(as_json: bool) -> None:
    from combat_es import installed

    found: list[dict[str, str | None]] = []
    rows: list[list[Line]] = []
    for name in installed.names():
        try:
            title, fault = installed.system(name).title, None
        except Refused as refusal:
            title, fault = None, refusal.message
        found.append({"system": name, "title": title, "fault": fault})
        rows.append([strong(name), Span(fault, "bad") if fault else str(title)])
    if as_json:
        output.say_json({"systems": found})
    else:
        output.say(*columns(rows), "", dim("`combat rules SYSTEM` describes one."))

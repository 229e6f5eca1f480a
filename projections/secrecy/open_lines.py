"""What a viewer may see of a line that was recorded in the open."""

from collections.abc import Collection, Iterable
from typing import assert_never

from msgspec.structs import replace

from combat_es.model import lines
from combat_es.model.state import OPTIONS
from combat_es.model.subjects import subjects_of
from projections.secrecy.secrets import Secrets
from projections.secrecy.working import has_number


def open_line(
    line: lines.Line, secrets: Secrets, veiled: set[str], secret_steps: Collection[int]
) -> lines.Line | None:
    """The line rebuilt from the parts that may be shown, or None if nothing of it may be."""
    shown = _parts(line, secrets, veiled, secret_steps)
    if shown is None:
        return None
    is_own = isinstance(line, lines.ActionLine) and line.who in secrets.own
    reason = line.reason if is_own or not line.secret else ""
    return replace(shown, reason=reason, secret=line.secret, quiet=line.quiet)


def _parts(
    line: lines.Line, secrets: Secrets, veiled: set[str], secret_steps: Collection[int]
) -> lines.Line | None:
    seen = tuple(who for who in subjects_of(line) if who not in secrets.unseen)
    given = line.options if isinstance(line, lines.FightLine | lines.RulingLine) else {}
    options = {name: value for name, value in given.items() if secrets.shows(OPTIONS, name)}
    match line:
        case lines.FightLine():
            recruits = _recruits(line.recruits, secrets)
            return lines.FightLine(
                line.name, line.rules, options, recruits, line.kept_from, line.rulings
            )
        case lines.AddLine():
            return lines.AddLine(_recruits(line.recruits, secrets)) if seen else None
        case lines.RulingLine():
            raised_by = None if line.raised_by in secret_steps else line.raised_by
            shown = lines.RulingLine(options, raised_by, line.rule, line.off)
            return shown if options or line.rule else None
        case lines.SetLine():
            edits = (e for e in line.edits if all(secrets.shows(who, e.field) for who in seen))
            open_edits = tuple(edit for edit in edits if not secrets.names_unseen(edit.value))
            return lines.SetLine(seen[0], open_edits, seen[1:])
        case lines.RemoveLine():
            return lines.RemoveLine(seen[0], seen[1:])
        case lines.RollLine():
            is_hidden = line.who in veiled
            return lines.RollLine(line.who, "dice") if is_hidden else line
        case lines.NoteLine():
            return line
        case lines.ActionLine():
            return _action(line, secrets, veiled)
        case _:
            assert_never(line)


def _recruits(recruits: Iterable[lines.Recruit], secrets: Secrets) -> tuple[lines.Recruit, ...]:
    return tuple(
        lines.Recruit(
            each.id,
            each.name,
            {
                field: value
                for field, value in each.fields.items()
                if secrets.shows(each.id, field) and not secrets.names_unseen(value)
            },
            each.secret,
        )
        for each in recruits
        if each.id not in secrets.unseen
    )


def _action(line: lines.ActionLine, secrets: Secrets, veiled: set[str]) -> lines.ActionLine:
    targets = tuple(who for who in line.targets if who not in secrets.unseen)
    arguments = {
        name: value
        for name, value in line.arguments.items()
        if not (secrets.names_unseen(name) or secrets.names_unseen(value))
    }
    if veiled.isdisjoint((line.who, *targets)):
        one_offs = tuple(each for each in line.one_offs if not secrets.is_veiled(each.who))
        return replace(line, targets=targets, arguments=arguments, one_offs=one_offs)
    # A number on the line may be a veiled fighter's, as in `needs=57`. So is his weapon's name.
    words = {name: value for name, value in arguments.items() if not has_number(value)}
    if (entry := secrets.book.action(line.action, line.who)) and entry.bare:
        words = {entry.bare: "some"} | words
    return lines.ActionLine(
        line.who,
        line.action,
        targets,
        line.text,
        words,
        "" if line.who in veiled else line.weapon,
        force=line.force,
        implied=line.implied,
    )

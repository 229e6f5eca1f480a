"""What a viewer may have played on: only a fight that rests on nothing hidden from him.

A refusal would give away a fighter who is unseen. So the fight is played without those, which is
the fight as the viewer knows it.
"""

from combat_es.errors import Forbidden
from combat_es.model.chronicle import Chronicle
from combat_es.model.lines import NoteLine, RollLine, RulingLine
from combat_es.model.state import is_fighter
from combat_es.model.step import Step
from combat_es.model.subjects import subjects_of
from combat_es.spelling import folded
from projections.secrecy.censor import Censor
from projections.secrecy.secrets import SEED


def unseen_in(whole: Chronicle, own: frozenset[str], *, replays: bool = False) -> frozenset[str]:
    """The ids of the fighters to leave out. Raises `Forbidden` if any other secret bears on it.

    One who is out of the fight has no bearing, unless the past `replays` too. But the results
    name him and his side.
    """
    censor = Censor(whole.book, own)
    censor.seen(whole)
    secrets, unseen = censor.secrets, frozenset(censor.secrets.unseen)
    hidden = [who for who in secrets.hidden if is_fighter(who) and who not in unseen]
    is_disguised = any(not secrets.shows(w, field) for w in hidden for field in ("name", "side"))
    in_play = (who for who in hidden if replays or not whole.state.get(who, "out"))
    is_secret_past = replays and any(_is_secret_play(step, unseen) for step in whole.steps)
    is_secret_rule = bool(secrets.options - {SEED}) or _has_secret_house_rule(whole)
    if any(map(secrets.is_veiled, in_play)) or is_disguised or is_secret_rule or is_secret_past:
        raise Forbidden("Playing this fight on rests on a secret.", "Only the referee may see it.")
    return unseen


def _is_secret_play(step: Step, unseen: frozenset[str]) -> bool:
    """Whether a secret step may change the fight for those who are seen."""
    if not step.line.secret or isinstance(step.line, NoteLine | RollLine):
        return False
    subjects = subjects_of(step.line)
    return not subjects or unseen.isdisjoint(subjects)


def _has_secret_house_rule(whole: Chronicle) -> bool:
    lines = (step.line for step in whole.steps if isinstance(step.line, RulingLine))
    latest = {folded(line.rule.text): line for line in lines if line.rule}
    return any(
        line.secret and (line.off or (line.rule and line.rule.modifiers))
        for line in latest.values()
    )

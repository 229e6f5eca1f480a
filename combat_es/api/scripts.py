"""Recording a whole script."""

from msgspec import Struct

from combat_es.api.fight import Fight
from combat_es.api.new_fight import start
from combat_es.api.recording import Recorder
from combat_es.api.script_lines import worded_lines
from combat_es.api.stored_log import StoredLog
from combat_es.errors import LogError, MovedOn, Refused
from combat_es.language.words import Words, split
from combat_es.model.step import Step
from combat_es.progress import Progress


class Ran(Struct):
    """What a script did in one fight: the numbers of its new steps, and the checks that held."""

    fight: Fight
    steps: list[int]
    checks: int = 0


def run(
    log: StoredLog,
    script: str,
    source: str,
    current: str | None,
    if_digest: str | None,
    progress: Progress | None,
) -> list[Ran]:
    lines = worded_lines(script, source)
    runner = _ScriptRunner(log, current, if_digest)
    waits_at = 0
    for done, (number, line) in enumerate(lines, 1):
        if progress:
            progress(done, len(lines))
        try:
            typed = split(line)
            if typed.text and (not waits_at or typed.keyword == "expect"):
                step = runner.play(typed)
                waits_at = number if step and step.question else waits_at
                continue
        except (LogError, MovedOn):
            raise
        except Refused as refusal:
            raise refusal.at(f"{source}, line {number}") from None
        if typed.text:
            raise _lacks_answer(runner.ran[-1].fight).at(f"{source}, line {waits_at}")
    if not runner.ran:
        raise Refused(f"{source} has no lines to record.")
    return runner.ran


class _ScriptRunner:
    def __init__(self, log: StoredLog, current: str | None, if_digest: str | None) -> None:
        self._log, self._current, self._if_digest = log, current, if_digest
        self.ran: list[Ran] = []

    def play(self, typed: Words) -> Step | None:
        """The step that the line made, unless it opened a fight or was a check."""
        keyword = typed.keyword
        if not self.ran and (keyword != "fight" or self._if_digest is not None):
            fight = Fight(self._log, self._log.listing(self._current).id)
            fight.check_digest(self._if_digest)
            if keyword != "fight":
                self._log.check_named(self._current)
                self.ran.append(Ran(fight, []))
        if keyword == "fight":
            fight = start(self._log, typed.text)
            self.ran.append(Ran(fight, list(range(fight.next_number))))
        elif steps := Recorder(self.ran[-1].fight, ask=False).record_words(typed):
            self.ran[-1].steps += [step.number for step in steps]
            return steps[-1]
        else:
            self.ran[-1].checks += 1
        return None


def _lacks_answer(fight: Fight) -> Refused:
    question = fight.question
    assert question
    whose = fight.chronicle.state.name(question.who)
    fix = (
        f"Give {whose} that field first" if question.kind == "field" else f"Add {question.key}=..."
    )
    return Refused(
        f"It needs {whose}'s {question.key}.", f"{fix}. A script can wait only on its final line."
    )

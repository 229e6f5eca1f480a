"""The dice and arithmetic of one step, less whatever a hidden value could be worked out from.

A veiled fighter's dice go along with his sums: the wounds that he deals are there for all to see,
and beside his damage die they would give his strength.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from combat_es.model.arithmetic import Check, Sum, Term
from combat_es.model.data import Value
from combat_es.model.events import Chosen, Effect, Question, Resolved, Rolled
from combat_es.model.lines import ActionLine, RollLine
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import FIGHT, State, is_fighter
from combat_es.model.step import Step
from combat_es.spelling import folded
from projections.secrecy.secrets import Secrets


class WorkingFilter:
    """Decides what may be shown of one step's dice and sums, reading its happenings in order.

    Once anything has been withheld, a later number may have been made from it, as a parry is made
    harder by the attacker's margin. From then on only what is plainly the viewer's own is shown.

    Args:
        was_veiled: Those in the step who were veiled just before it.
        truth: The referee's state just after the step.
    """

    def __init__(
        self, secrets: Secrets, was_veiled: set[str | None], truth: State, step: Step
    ) -> None:
        self._secrets, self._truth = secrets, truth
        cast = filter(None, participants(step))
        self.veiled = {who for who in cast if who in was_veiled or secrets.is_veiled(who)}
        read = {name for resolved in step.resolutions for name in resolved.options}
        rulings = {term.source for total in _sums(step) for term in total.terms}
        self._is_ruled_in_secret = bool(
            read & secrets.options or rulings & secrets.of(FIGHT).fields
        )
        self._has_withheld = bool(self.veiled) and not _terms_name_owners(secrets.book)
        self._withheld_dice: set[str] = set()
        self._scopes: set[str] = set()
        self._is_referees_line = not (isinstance(step.line, ActionLine) and step.line.who)
        self._is_free_roll = isinstance(step.line, RollLine)

    @property
    def is_open(self) -> bool:
        """Whether nothing hidden has a part in the step."""
        return not (self.veiled or self._is_ruled_in_secret)

    def shows_answer(self, event: Rolled | Chosen) -> bool:
        self._scopes.update(event.scope.split(", "))
        if event.who not in self.veiled:
            return isinstance(event, Rolled) or self._shows_choice(event.choice)
        if isinstance(event, Rolled):
            self._has_withheld = True
            self._withheld_dice.add(event.key)
        return False

    def _shows_choice(self, choice: str) -> bool:
        """A number may be the face of a withheld die, picked out to be rolled again."""
        return not (self._has_withheld and choice.isdigit())

    def resolution(self, resolved: Resolved, effects: tuple[Effect, ...]) -> Resolved:
        """What may be shown of a resolution, given those of its effects that may be."""
        if self.is_open:
            # A warning is free text, so it may name anyone's secret.
            warning = "" if self._secrets.hidden else resolved.warning
            return replace(resolved, effects=effects, warning=warning)
        checks = tuple(check for check in resolved.checks if self._shows_check(check))
        sums = tuple(total for total in resolved.sums if self._shows_sum(total))
        is_whole = (checks, sums) == (resolved.checks, resolved.sums)
        is_all_open = is_whole and self.veiled.isdisjoint((resolved.who, resolved.whom))
        details = resolved.details
        is_suspect = self._has_withheld or self._is_ruled_in_secret or not is_all_open
        # The total of a free roll gives nothing away without its dice and its bonus.
        if is_suspect and not self._is_free_roll:
            details = {n: v for n, v in details.items() if self._shows_detail(n, v, effects)}
        rule, outcome, who, whom = resolved.rule, resolved.outcome, resolved.who, resolved.whom
        return Resolved(resolved.step, rule, outcome, who, whom, details, checks, sums, effects)

    def question(self, question: Question) -> Question:
        """A veiled fighter's choices and the size of his dice are part of his profile."""
        asked = Question(question.kind, question.who, question.key, question.scope)
        if question.who in self.veiled:
            key = self._secrets.book.keys.get(question.key)
            is_fixed = key and key.accepts == f"d{question.sides}"
            return replace(asked, sides=question.sides if is_fixed else 0)
        if not all(map(self._shows_choice, question.choices)):
            return asked
        choices = tuple(each for each in question.choices if not self._secrets.names_unseen(each))
        if self.is_open:
            return replace(question, choices=choices)
        needed = question.needed if question.needed and self._shows_sum(question.needed) else None
        return replace(
            asked,
            count=question.count,
            sides=question.sides,
            needed=needed,
            over=question.over,
            choices=choices,
            default=question.default,
            needs={each: total for each, total in question.needs.items() if self._shows_sum(total)},
            failed=failed if (failed := question.failed) and self._shows_check(failed) else None,
        )

    def _shows_check(self, check: Check) -> bool:
        self._has_withheld |= check.who in self.veiled
        return check.who not in self.veiled and self._shows_sum(check.needed)

    def _shows_sum(self, total: Sum) -> bool:
        is_shown = not self._is_ruled_in_secret and all(map(self._shows_term, total.terms))
        self._has_withheld |= not is_shown
        return is_shown

    def _shows_term(self, term: Term) -> bool:
        if term.owner in self.veiled or term.other in self.veiled:
            return False
        if term.source and not term.die:
            return True
        if term.die:
            return term.owner is not None or term.die not in self._withheld_dice
        if term.owner and self._is_referees_line:
            return True
        if term.note:
            return False
        return self._is_on_sheet(term, term.owner) if term.owner else not self._has_withheld

    def _is_on_sheet(self, term: Term, owner: str) -> bool:
        """`WS 38` and `shield` are their owner's alone. `longer reach` is the opponent's too."""
        fields, label = self._truth.fields.get(owner, {}), folded(term.label).replace(" ", "-")
        return fields.get(label) in (term.value, -term.value) or label in fields.values()

    def _shows_detail(self, name: str, value: Value, effects: tuple[Effect, ...]) -> bool:
        if f"{name} {value}" in self._scopes:
            return True
        if isinstance(value, str):
            return not has_number(value) and folded(value) not in self._hidden_words()
        return isinstance(value, bool) or any(self._is_on_board(e, name, value) for e in effects)

    def _is_on_board(self, effect: Effect, name: str, number: int) -> bool:
        """Whether the board shows that number anyway: as a new value, or as the wounds lost."""
        old, new = effect.old, effect.new
        if effect.field.partition(":")[0] == name and new == number:
            return True
        is_hurt = effect.field == self._secrets.book.health
        return is_hurt and type(old) is int and type(new) is int and abs(new - old) == number

    def _hidden_words(self) -> Iterator[str]:
        """The names of the veiled fighters' weapons, and the other words of their profiles."""
        for who in self.veiled:
            for field, value in self._truth.fields.get(who, {}).items():
                entry = self._secrets.book.field(field)
                if not self._secrets.shows(who, field) and (not entry or entry.role == "profile"):
                    # The name of a system's own field, such as `ws`, is no secret.
                    names = [field.partition(".")[0]] if "." in field or not entry else []
                    yield from map(folded, (*names, *str(value).split(",")))


def _terms_name_owners(book: Rulebook) -> bool:
    """Whether a term with no owner can be trusted. Format 1 could not say, and was trusted."""
    return book.terms_have_owners or book.fields["name"].public is None


def has_number(value: Value) -> bool:
    return any(map(str.isdigit, str(value))) and not is_fighter(str(value))


def participants(step: Step) -> Iterator[str | None]:
    """Everyone who has a part in a step."""
    if isinstance(step.line, ActionLine):
        yield step.line.who
        yield from step.line.targets
    for event in step.happenings:
        yield event.who
        if isinstance(event, Resolved):
            yield event.whom
            yield from (check.who for check in event.checks)
    if step.question:
        yield step.question.who
    for total in _sums(step):
        yield from (who for term in total.terms for who in (term.owner, term.other))
    yield from (answer.who for answer in step.spare)


def _sums(step: Step) -> Iterator[Sum]:
    """Every sum in a step, those of its question included."""
    for resolved in step.resolutions:
        yield from (*resolved.sums, *(check.needed for check in resolved.checks))
    if question := step.question:
        failed = question.failed.needed if question.failed else None
        yield from filter(None, (question.needed, failed, *question.needs.values()))

"""One step as text, under the names that the first release documented.

New code should use `projections.View` and `projections.terminal.step`.
"""

from projections.terminal import step
from projections.text import TextLine
from projections.views.step import StepView
from projections.views.step import step_view as account

__all__ = ["account", "lines"]


def lines(told: StepView) -> list[TextLine]:
    return step.lines(told)

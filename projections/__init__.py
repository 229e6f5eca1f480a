"""Every report on a fight, for one viewer, through `View` and `LogView`. See docs/python.md."""

from projections.log_view import LogView
from projections.view import View

__all__ = ["LogView", "View"]

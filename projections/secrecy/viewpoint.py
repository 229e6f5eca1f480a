"""One viewer's copy of a fight, and the refusals that he may see."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from combat_es import Actor, Chronicle, Fight, LogError, Refused
from projections.secrecy.seen import Seen, for_referee, mentions_secret

if TYPE_CHECKING:
    from projections.secrecy.censor import Censor


class Viewpoint:
    """Keeps a viewer's copy of a fight up to date, reading only the steps that are new."""

    def __init__(self, fight: Fight, viewer: Actor, actor: Actor) -> None:
        self.fight, self.viewer, self.actor = fight, viewer, actor
        self._censor: Censor | None = None

    def seen(self) -> Seen:
        """The viewer's copy. It holds only until the next call, write or refresh."""
        whole = self.fight.peek()
        return for_referee(whole) if self.viewer.is_referee else self._censor_for(whole).seen(whole)

    def censor(self) -> "Censor | None":
        """The viewer's censor, up to date. The referee has none."""
        self.seen()
        return self._censor

    def known(self) -> Seen | None:
        """The copy that the viewer's words are read against, if anything is hidden from him."""
        censor = self.censor()
        return self.seen() if censor and censor.has_secrets else None

    def _censor_for(self, whole: Chronicle) -> "Censor":
        from projections.secrecy.censor import Censor

        censor, own = self._censor, self.viewer.own_fighters(whole.state)
        if censor is None or censor.book is not whole.book or censor.secrets.own != own:
            censor = self._censor = Censor(whole.book, own)
        return censor

    @contextmanager
    def censoring_refusals(self, typed: str = "", *, is_line: bool = False) -> Iterator[None]:
        """Replace a refusal with one that the viewer may see. `typed` is the input being tried."""
        try:
            yield
        except Refused as refusal:
            censor = None if isinstance(refusal, LogError) else self.censor()
            if censor is None or not (censor.has_secrets or mentions_secret(typed)):
                raise
            raise self._censored(refusal, censor, typed if is_line else "") from None

    def _censored(self, refusal: Refused, censor: "Censor", line: str) -> Refused:
        from projections.secrecy.refusals import censored_refusal, refusal_from_seen, withheld

        seen, truth, is_own = self.seen(), self.fight.peek().state, not self.actor.is_referee
        if shown := censored_refusal(refusal, seen, censor.secrets, truth, is_own):
            return shown
        known = refusal_from_seen(self.fight.system, seen, censor.secrets, line)
        # The referee may have named someone whom the viewer's copy lacks.
        return known if known and known.message == refusal.message else withheld()

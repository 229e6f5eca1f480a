"""Which beats of a fight are worth retelling."""

from collections.abc import Iterator, Mapping, Sequence
from math import sqrt

from projections.story.beats import Beat
from projections.story.cast import Cast
from projections.story.fates import Fate
from projections.story.mentions import Mention
from projections.story.names import StoryNames
from projections.story.own_phrases import own_mention

CLOSE = 0.25
"""With this share of his health or less, a fighter is in danger."""
WORTH_TELLING = 3


def close_calls(beat: Beat, cast: Cast, names: StoryNames) -> Iterator[Mention]:
    """How little was left of a beat's one victim, if he only just survived it."""
    if len({each.who for each in beat.hurts}) != 1 or any(
        m.facts.get("down") for m in beat.mentions
    ):
        return
    hurt = beat.hurts[-1]
    if hurt.lost > 0 and 0 < (hurt.left or 0) <= CLOSE * (cast.full_health(names, hurt.who) or 0):
        yield own_mention(
            "close", {"left": hurt.left or 0, "unit": hurt.unit}, {"whom": (hurt.who,)}
        )


def moments(
    beats: Sequence[Beat], cast: Cast, fates: Mapping[str, Fate], names: StoryNames
) -> list[Beat]:
    """The beats, most memorable first. A fighter who has only a number counts for less."""
    falls: dict[int, list[str]] = {}
    for who, fate in fates.items():
        falls.setdefault(fate.step, []).append(who)
    judge = _Judge(beats, cast, names)
    last_fall = max((beat.position for beat in beats if beat.step.number in falls), default=None)
    scored = []
    for beat in beats:
        scores = [*judge.blows(beat), *judge.twists(beat)]
        for who in falls.get(beat.step.number, ()) if beat.mentions else ():
            scores.append(14 if fates[who].how == "saved" else judge.worth(who, "fall", 12))
            scores[-1] /= 2 if names.family(who) and beat.actor and names.family(beat.actor) else 1
            scores += [6] if beat.position == last_fall else []
        if sum(scores) >= WORTH_TELLING and not beat.is_secret:
            scored.append((sum(scores), beat))
    return [beat for _, beat in sorted(scored, key=lambda each: -each[0])]


class _Judge:
    """Scores beats in order. A thing scores less each time that it happens to the same fighter."""

    def __init__(self, beats: Sequence[Beat], cast: Cast, names: StoryNames) -> None:
        self._cast, self._names = cast, names
        self._worst = max((hurt.lost for beat in beats for hurt in beat.hurts), default=1)
        self._in_danger: set[str] = set()
        self._seen: dict[tuple[str, str], int] = {}

    def worth(self, who: str, what: str, score: float) -> float:
        family = self._names.family(who)
        times = self._seen[family or who, what] = self._seen.get((family or who, what), 0) + 1
        return score * (0.55 if family else 1) / sqrt(times)

    def blows(self, beat: Beat) -> Iterator[float]:
        """Scores for heavy blows, for those that leave a fighter in danger, and for healing him."""
        people = {slot for mention in beat.outcomes for slot in mention.people}
        for who in dict.fromkeys(hurt.who for hurt in beat.hurts):
            hurts = [hurt for hurt in beat.hurts if hurt.who == who]
            lost, left = sum(hurt.lost for hurt in hurts), hurts[-1].left
            full = self._cast.full_health(self._names, who) or 1.5 * max(self._worst, 1)
            was_in_danger = who in self._in_danger
            is_in_danger = left is not None and left <= CLOSE * full
            self._in_danger = self._in_danger | {who} if is_in_danger else self._in_danger - {who}
            if lost < 0:
                yield self.worth(who, "healing", 5 if was_in_danger and "by" in people else 0)
            elif full > 1:
                is_close = is_in_danger and not was_in_danger and lost >= CLOSE * full
                score = 9 * min(1, lost / full) + (3 if is_close else 0)
                score /= 2 if self._names.family(who) else 1
                yield self.worth(who, "blow", score) if score >= WORTH_TELLING else score

    def twists(self, beat: Beat) -> Iterator[float]:
        """Scores for entrances, marks other than wounds, routs and narrow escapes."""
        for mention in beat.mentions:
            if mention.key in ("joined", "appeared"):
                yield self.worth(mention.befell, "entrance", 8)
            elif mention.matters and "unit" not in mention.facts and not mention.facts.get("down"):
                yield self.worth(mention.befell, mention.key, 1.5)
        if any(mention.key.endswith(".flees") for mention in beat.mentions):
            yield 9
        is_narrow = beat.failure and beat.outcomes[-1].facts.get("narrow")
        if is_narrow and beat.targets[0] in self._in_danger:
            yield self.worth(beat.targets[0], "escape", 6)

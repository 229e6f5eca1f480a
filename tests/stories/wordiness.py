"""How many words the story of a script takes, and how often it repeats itself."""

import re
from collections import Counter
from typing import NamedTuple

from combat_es.model.lines import ActionLine
from projections.export import Export
from projections.export.outline import outline
from projections.secrecy import for_referee
from projections.story.telling import tell
from tests.support.games import FIXTURES, memory_log

EVENING = FIXTURES / "evenings" / "the-drakwald-road.fight"


class Wordiness(NamedTuple):
    """An exchange is one fighter's action against another. All the other words count too."""

    exchanges: int
    words: int
    phrase: str
    uses: int


def wordiness(script):
    played = {each.fight.id: each.fight for each in memory_log().run(script)}
    fights = [for_referee(fight.chronicle) for fight in played.values()]
    lines = [step.line for fight in fights for step in fight.steps]
    exchanges = sum(
        isinstance(line, ActionLine) and bool(line.who and line.targets) for line in lines
    )
    blocks = [block for group in outline(Export(fights, title="Evening")) for block in group]
    words = sum(len(re.findall(r"\S+", f"{block.label} {block.text}")) for block in blocks)
    uses = sum((tell(fight).phrase_uses for fight in fights), Counter())
    return Wordiness(exchanges, words, *uses.most_common(1)[0])

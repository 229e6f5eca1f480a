"""A fight told in sentences. `telling.tell` is the way in.

Each step becomes a `Beat`, which holds a `Mention` of its action and of each outcome. The
`Narrator` chooses which to tell, picks a `Clause` for each, and joins those into sentences.
"""

from typing import Literal

Detail = Literal["highlights", "story", "dice", "full"]
"""How much is told: the highlights, the whole story, each roll too, or all the arithmetic too."""

"""What the table declared in its own words, put into the past."""

from combat_es.model.lines import ActionLine
from combat_es.model.rulebook import Phrase
from combat_es.model.state import State
from projections.story import fallback, verbs
from projections.story.mentions import Mention, People, mention
from projections.story.names import sides_of


def deed(text: str, is_tested: bool = False) -> str:
    """`casts Fire Ball` is `cast Fire Ball`, and with a test to come, `tried to cast Fire Ball`."""
    first, _, rest = text.strip().rstrip(".").partition(" ")
    if not (verb := verbs.base(first)):
        return f'{"tried" if is_tested else "turned to"} "{text}"'
    if is_tested and verb != "try":
        return f"tried to {verb} {rest}".strip()
    words = rest.split(" ")
    for place in range(1, len(words)):
        # In "draws a knife and throws it", the second verb agrees with the first.
        agrees = words[place].endswith("s") and first.endswith("s") and words[place + 1 :]
        if agrees and words[place - 1] in ("and", "then"):
            words[place] = verbs.past(words[place]) or words[place]
    return " ".join((str(verbs.past(verb)), *words)).strip()


def declared(state: State, line: ActionLine, people: People) -> Mention | None:
    """A line whose verb no rule system knows, such as `Lyra cast Klarg "magic missile"`."""
    if not line.who:
        return None
    verb, told = verbs.base(line.action), verbs.past(line.action)
    sides = sides_of(state, (line.who, *line.targets))
    text, link = line.text, verbs.preposition(verb or "", is_friendly=len(sides) == 1)
    terms = dict(line.arguments) | ({"mod": line.mod} if line.mod else {})
    weapon = line.weapon or terms.pop("with", "")
    if verb and verbs.takes_a_thing(verb):
        thing = text or (terms.pop("spell", "a spell") if verb == "cast" else "")
        told, text = f"{told} {thing}".strip(), ""
    elif not told:
        told, link = f'used "{fallback.spaced(line.action)}"', "on"
    aside = "; ".join(filter(None, (text, fallback.described(state, terms))))
    words = f"{told} {link}".strip() if line.targets else told
    facts = {"deed": words, "with": weapon, "aside": aside}
    template = "{who} {deed}" + " {whom}" * bool(line.targets)
    template += " with {their} {with}" * bool(weapon) + " ({aside})" * bool(aside)
    return mention("declared", Phrase("", (template,)), facts, people)

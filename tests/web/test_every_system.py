"""Each system can be played by pressing whatever its pages offer."""

import random
from html.parser import HTMLParser

import pytest

from combat_es import installed
from tests.web.conftest import begin, stored

LEFT_ALONE = ("/undo", "/back", "/lines", "/fighter/remove")


class Offers(HTMLParser):
    """A page's ways to act: its links to actions and fighters, and each button with its form."""

    def __init__(self, page):
        super().__init__()
        self.found, self._form = [], None
        self.feed(page.partition('id="board"')[0])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self._form = given.get("action", ""), {}
        elif tag == "a" and given["href"].startswith(("/action?", "/fighter?")):
            self.found.append((given["href"], None))
        elif tag == "input" and "name" in given and (given.get("type") or "required" in given):
            self._form[1][given["name"]] = given.get("value", "1")
        elif tag == "button" and not given.keys() & {"type", "disabled"}:
            path, values = self._form
            pressed = {given["name"]: given["value"]} if "name" in given else {}
            if path and not path.startswith(LEFT_ALONE):
                self.found.append((path, values | pressed))


@pytest.mark.parametrize("rules", installed.names())
def test_a_system_is_played_from_its_pages(server, rules):
    kinds = [f"like={kind}" for kind in installed.system(rules).ready_made] or ["hp=10"]
    cast = (f"add F{n} {kinds[n % len(kinds)]} side=s{n % 2}" for n in range(4))
    begin(server, "\n".join(cast), f"{rules} book=full seed=1")
    referee, chance, page = server.client(server.referee), random.Random(1), "/"
    for _ in range(60):
        shown = referee.get(page)
        assert shown.status_code == 200, page
        path, values = chance.choice(Offers(shown.text).found or [("/", None)])
        page = path if values is None else "/"
        if values is not None:
            # The rules may still refuse, for want of a field or an option.
            assert referee.post(path, data=values).status_code in (303, 422), (path, values)
    assert sum(hasattr(step.line, "action") for step in stored(server).steps) >= 3
    for path in (f"/fights/new?rules={rules}", "/fighters/new", "/fighter/edit?who=%231", "/watch"):
        assert referee.get(path).status_code == 200

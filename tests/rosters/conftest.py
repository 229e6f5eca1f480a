import json

import pytest


@pytest.fixture
def state(combat):
    return lambda *options: json.loads(combat(["show", "--json", *options]))

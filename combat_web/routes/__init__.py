"""Every route. A module here has the handlers of one part of the site, in its `routes`."""

from importlib import import_module
from pkgutil import iter_modules

from combat_web.visits import Endpoint

ENDPOINTS: list[Endpoint] = [
    endpoint
    for module in iter_modules(__path__, f"{__name__}.")
    for endpoint in import_module(module.name).routes
]

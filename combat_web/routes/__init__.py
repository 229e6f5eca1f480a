"""Every route. A module holds the handlers of one part of the site, in its `routes`."""

from combat_web.routes import api, arguments, entry, exports, play, seats, setting_up, simulations

ENDPOINTS = [
    endpoint
    for module in (api, arguments, entry, exports, play, seats, setting_up, simulations)
    for endpoint in module.routes
]

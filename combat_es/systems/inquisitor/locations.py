"""Where a hit can land, in the order of the location chart."""

LOCATIONS = ("right-leg", "left-leg", "groin", "right-arm", "left-arm", "abdomen", "chest", "head")

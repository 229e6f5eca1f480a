"""The story, the page and `combat export`."""

"""One module for each value of `combat export --format`."""

"""A fight told in sentences. `telling.tell` is the way in."""

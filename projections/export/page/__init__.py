"""The replay page. All that it shows is worked out here, and its script only swaps parts in."""

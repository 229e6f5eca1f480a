"""The 40K roleplaying games, one file a mechanic."""

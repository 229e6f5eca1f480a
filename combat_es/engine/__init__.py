"""Deciding steps: the tables that rules run at, and replays with a change."""

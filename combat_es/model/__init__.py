"""What a log holds, and the one fold that rebuilds a fight from it. No rule is decided here."""

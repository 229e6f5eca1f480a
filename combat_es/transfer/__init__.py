"""Reading fights that come from another log."""

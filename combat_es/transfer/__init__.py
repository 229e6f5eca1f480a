"""Moving fights between logs, as `jsonl` exports."""

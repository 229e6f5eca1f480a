"""The `combat` command. It parses and prints; `cli.commands` has one module a command."""

"""Each module here is the command of the same name, which it holds as `command`."""

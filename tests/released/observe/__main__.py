"""Prints, as JSON, what the installed `combat` does: `python observe TOPIC`, in an empty folder.

It uses only the `combat` command and documented names, so it runs under any release.
"""

import json
import sys
from importlib import import_module

print(json.dumps(import_module(f"observe_{sys.argv[1]}").observe()))

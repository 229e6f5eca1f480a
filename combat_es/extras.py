"""How to add an optional extra, in the words of the tool that installed this program."""

import json
import os
import re
import shlex
import sys
from importlib import metadata
from pathlib import Path

DISTRIBUTION = "combat-es"


def install_hint(extra: str) -> str:
    """A sentence with the command that adds an extra's packages to this very environment."""
    if Path(sys.prefix, "uv-receipt.toml").exists():
        # uv would drop, at the next upgrade, any package that it was not told of in this way.
        return f'Add it with: uv tool install "{DISTRIBUTION}[{extra}]{_source()}"'
    packages = " ".join(f'"{requirement}"' for requirement in _requirements(extra))
    return f"Add it with: {_installer()} {packages}"


def _requirements(extra: str) -> list[str]:
    """The extra's own packages, which can be installed without knowing where ours came from."""
    try:
        declared = metadata.requires(DISTRIBUTION) or []
    except metadata.PackageNotFoundError:
        declared = []
    marker = re.compile(rf"""extra *== *['"]{re.escape(extra)}['"]""")
    found = [each.partition(";")[0].strip() for each in declared if marker.search(each)]
    return found or [f".[{extra}]"]


def _source() -> str:
    """` @ URL` if the program came from a folder, a file or a repository, and not from an index."""
    origin = json.loads(metadata.distribution(DISTRIBUTION).read_text("direct_url.json") or "{}")
    if vcs := origin.get("vcs_info"):
        revision = f"@{vcs['requested_revision']}" if "requested_revision" in vcs else ""
        return f" @ {vcs['vcs']}+{origin['url']}{revision}"
    return f" @ {origin['url']}" if origin else ""


def _installer() -> str:
    environment = Path(sys.prefix)
    if (environment / "pipx_metadata.json").exists():
        return f"pipx inject {_quoted(environment.name)}"
    if _is_made_by_uv(environment):
        # These have no pip.
        return f"uv pip install --python {_quoted(sys.executable)}"
    return f"{_quoted(sys.executable)} -m pip install"


def _is_made_by_uv(environment: Path) -> bool:
    try:
        return b"\nuv = " in (environment / "pyvenv.cfg").read_bytes()
    except OSError:
        return False


def _quoted(word: str) -> str:
    if os.name == "nt":
        return f'"{word}"' if " " in word else word
    return shlex.quote(word)

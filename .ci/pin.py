"""Rewrite `constraint-dependencies` in pyproject.toml, so that every package has one version.

uv run python .ci/pin.py              pin what is new, and drop what is no longer used
uv run python .ci/pin.py --upgrade    move to the newest versions that our bounds allow
"""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]


def write(pins: list[str]) -> None:
    project = ROOT / "pyproject.toml"
    listed = "".join(f'    "{pin}",\n' for pin in pins)
    pattern = r"(?ms)(?<=^constraint-dependencies = \[\n).*?(?=^\])"
    text = re.sub(pattern, listed, project.read_text(encoding="utf-8"))
    project.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    if upgrade := "--upgrade" in sys.argv:
        write([])
    subprocess.run(["uv", "lock", "--quiet", *["--upgrade"] * upgrade], cwd=ROOT, check=True)
    packages = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
    write([f"{p['name']}=={p['version']}" for p in packages if "registry" in p["source"]])

"""Compiles the engine, the cards and the bots with mypyc. All else is in pyproject.toml.

Without a C compiler the same modules are installed as plain Python. So they are in an editable
install, where a compiled module would hide edits to its source, and with CITOW_PLAIN=1.
"""

import os
import sys
from pathlib import Path

from setuptools import Extension, setup

COMPILED = ("engine", "cards", "bots")
# Pydantic reads these modules' annotations at run time, and compiled classes do not keep them.
PLAIN = {"engine/options.py", "engine/saved.py"}


def extensions() -> list[Extension]:
    if os.environ.get("CITOW_PLAIN") or not {"bdist_wheel", "build_ext"} & set(sys.argv):
        return []
    from mypyc.build import mypycify

    root = Path("src/citow")
    sources = [
        path.as_posix()
        for package in COMPILED
        for path in sorted((root / package).rglob("*.py"))
        if path.name != "__init__.py" and path.relative_to(root).as_posix() not in PLAIN
    ]
    modules = mypycify(
        ["--config-file=", "--follow-imports=silent", *sources],
        group_name="citow.compiled",
        opt_level=os.environ.get("CITOW_OPT", "2"),
        debug_level="0",
    )
    for module in modules:
        module.optional = True
    return modules


setup(ext_modules=extensions())

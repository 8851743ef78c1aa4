"""Compiles the engine and the bots with mypyc. All else is in pyproject.toml.

Without a C compiler the same modules are installed as plain Python. So they are in an editable
install, where a compiled module would hide edits to its source, and with CITOW_PLAIN=1.
"""

import os
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

STAY_PLAIN = bool(os.environ.get("CITOW_PLAIN"))
# mypyc checks the types of what it compiles, so it needs Pydantic at hand.
COMPILER = ["mypy>=2.5,<2.6", "pydantic>=2.9"]
COMPILED = ("engine", "bots")
# These modules look into their classes at run time, which compiled classes do not allow.
PLAIN = {
    "engine/options.py",
    "engine/statements.py",
    "engine/save/format.py",
    "engine/save/events.py",
}
# These spend their time in NumPy, which the compiler then need not have at hand.
PLAIN |= {"bots/network.py", "bots/rollout.py", "bots/hard.py"}


class AllOrNothing(build_ext):
    """Each module is a shim over one shared library, and without it would only hide its source."""

    def run(self) -> None:
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError) as error:
            self.warn(f"installing citow as plain Python, since compiling failed: {error}")
            for built in self.get_outputs():
                Path(built).unlink(missing_ok=True)
            self.extensions = []


def extensions() -> list[Extension]:
    if STAY_PLAIN or not {"bdist_wheel", "build_ext"} & set(sys.argv):
        return []
    from mypyc.build import mypycify

    root = Path("src/citow")
    sources = [
        path.as_posix()
        for package in COMPILED
        for path in sorted((root / package).rglob("*.py"))
        if path.name != "__init__.py" and path.relative_to(root).as_posix() not in PLAIN
    ]
    return mypycify(
        ["--config-file=", "--follow-imports=silent", *sources],
        group_name="citow.compiled",
        # 3 takes nearly twice as long to build as 1, for about 1% more speed.
        opt_level=os.environ.get("MYPYC_OPT_LEVEL", "1"),
        debug_level="0",
    )


setup(
    ext_modules=extensions(),
    cmdclass={"build_ext": AllOrNothing},
    setup_requires=[] if STAY_PLAIN else COMPILER,
)

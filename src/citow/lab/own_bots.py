"""A bot that a user wrote and names as `module:Class`: loading it, and checking its moves."""

import importlib
import inspect
import reprlib
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from difflib import get_close_matches
from pathlib import Path
from typing import Final

from citow.engine import run
from citow.engine.moves import Move
from citow.engine.view import View
from citow.lab import LabError, one_line

_SEEDS: Final = 2**32  # what every common generator accepts


def is_own(name: str) -> bool:
    module, _, kind = name.partition(":")
    return all(part.isidentifier() for part in (*module.split("."), kind))


class OwnBot:
    """Hands a user's bot plain data, and checks what comes back."""

    def __init__(self, name: str, folder: Path, seed: int) -> None:
        self._name = name
        kind = load(name, folder)
        with _users_code(f"{name}() failed"):
            takes_seed = "seed" in inspect.signature(kind).parameters
            self._bot = kind(seed=seed % _SEEDS) if takes_seed else kind()

    def choose(self, view: View) -> Move:
        seen, offered = view.to_dict(), [move.text for move in view.moves]
        who = f"{self._name}, playing {seen['god']} in round {seen['round']},"
        with _users_code(f"{who} crashed"):
            answer = self._bot.choose(seen, offered[:])
        move = run.find_move(view.state, answer) if isinstance(answer, str) else None
        if move is None:
            shown = reprlib.Repr()
            shown.maxstring = 80
            nearest = get_close_matches(shown.repr(answer), offered, n=3, cutoff=0)
            raise LabError(
                f"{who} returned {shown.repr(answer)}, which is not one of its {len(offered)} "
                f"legal moves, such as {', '.join(map(repr, nearest))}."
            )
        return move


def load(name: str, folder: Path) -> type:
    module_name, _, class_name = name.partition(":")
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
    with _users_code(f"Importing {module_name} failed"):
        try:
            module = importlib.import_module(module_name)
        except ModuleNotFoundError as error:
            if not f"{module_name}.".startswith(f"{error.name}."):
                raise  # the module is there, but something that it imports is not
            module = None
    if module is None:
        hint = " Leave out the .py." if module_name.endswith(".py") else ""
        raise LabError(f"There is no module {module_name!r}, in {folder} or installed.{hint}")
    kind = getattr(module, class_name, None)
    if not isinstance(kind, type):
        raise LabError(f"There is no class {class_name!r} in {module.__file__ or module_name}.")
    if not callable(getattr(kind, "choose", None)):
        raise LabError(f"{name} needs a method choose(self, view, moves).")
    return kind


def forget(folder: Path) -> None:
    """Unload what was imported from a folder: a cluster's worker outlives edits to a bot."""
    importlib.invalidate_caches()
    for name, module in list(sys.modules.items()):
        top, file = name.partition(".")[0], Path(getattr(module, "__file__", None) or "")
        from_folder = file == folder / f"{top}.py" or file.is_relative_to(folder / top)
        if from_folder and top != "citow":
            del sys.modules[name]


@contextmanager
def _users_code(failure: str) -> Iterator[None]:
    """Keeps its printing out of --json, and makes one line of its traceback."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        raise LabError(f"{failure}: {one_line(error)}{_place(error)}.") from error


def _place(error: BaseException) -> str:
    """The last line that ran in the first of the user's files, rather than deep in a library."""
    ours = (__file__, importlib.__file__)
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename not in ours and not frame.filename.startswith("<")
    ]
    frames = [frame for frame in frames if frame.filename == frames[0].filename]
    return f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""

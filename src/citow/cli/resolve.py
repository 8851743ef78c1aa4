"""`citow resolve`."""

from citow.cli.common import (
    ContentOption,
    JsonOption,
    PositionArgument,
    fail,
    one_file,
    print_json,
    print_text,
    read_content,
)
from citow.errors import IllegalMoveError, PositionError
from citow.positions.answer import answer
from citow.positions.playing import play_out
from citow.positions.report import report
from citow.reading.files import read_data
from citow.reading.mistakes import Mistake


def resolve(
    file: PositionArgument,
    content: ContentOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play a position and say what happens."""
    components = read_content(one_file("--content", content))
    try:
        state = play_out(read_data(file), components)
    except (Mistake, PositionError, IllegalMoveError) as error:
        fail(f"{file}: {error}")
    if as_json:
        print_json(answer(state))
    else:
        print_text(report(state))

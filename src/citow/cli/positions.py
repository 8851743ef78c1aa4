"""`citow resolve` and `citow odds`."""

from citow.analysis.odds import THOROUGH, all_odds
from citow.analysis.odds_report import odds_data, odds_report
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
from citow.engine.errors import IllegalMoveError, PositionError
from citow.formats.mistakes import Mistake
from citow.formats.parsing import read_data
from citow.formats.positions import before_battle, play_out, read_position
from citow.formats.positions.answer import answer, report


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


def odds(
    file: PositionArgument,
    content: ContentOption = None,
    as_json: JsonOption = False,
) -> None:
    """Give the odds of each battle in a position."""
    components = read_content(one_file("--content", content))
    try:
        position = read_position(read_data(file), components, phases=["battle"])
        state = before_battle(position, components)
    except (Mistake, IllegalMoveError) as error:
        fail(f"{file}: {error}")
    battles = all_odds(state, THOROUGH, position.seed)
    if as_json:
        print_json(odds_data(state, battles))
    else:
        print_text(odds_report(state, battles))

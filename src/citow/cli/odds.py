"""`citow odds`."""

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
from citow.errors import IllegalMoveError
from citow.positions.odds.reckoning import THOROUGH, all_odds
from citow.positions.odds.report import odds_data, odds_report
from citow.positions.playing import before_battle, read_position
from citow.reading.files import read_data
from citow.reading.mistakes import Mistake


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

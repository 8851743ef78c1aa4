"""`citow content`."""

from pathlib import Path
from typing import Annotated

import typer

from citow.cli.common import print_text, read_content
from citow.content import builtin

app = typer.Typer(help="Correct the cards to match your copy of the game.", no_args_is_help=True)


@app.command()
def export() -> None:
    """Print the built-in content as commented TOML."""
    from citow.formats.content.export import exported

    print_text(exported(builtin()).rstrip())


@app.command()
def check(file: Annotated[Path, typer.Argument(help="A content file.")]) -> None:
    """Check a content file and show what it changes."""
    from citow.formats.content.export import changes

    found = changes(builtin(), read_content(file))
    for table, lines in found.items():
        print_text("\n  ".join([f"[{table}]", *lines]) + "\n")
    tables = "1 table" if len(found) == 1 else f"{len(found)} tables"
    print_text(f"{file} is valid and changes {tables if found else 'nothing'}.")

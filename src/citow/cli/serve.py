"""`citow serve`."""

import errno
import os
import socket
from contextlib import closing, suppress
from typing import Annotated, Any

import typer

from citow.cli.common import (
    ContentOption,
    DatabaseOption,
    data_folder,
    default_database,
    fail,
    one_file,
    print_text,
    read_content,
)

# A browser remembers its games for each address, so the port must not change between runs.
PORT = 8642


def _limit(meaning: str) -> Any:
    return typer.Option(min=1, metavar="N", help=meaning, show_default=False)


def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other machines in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = PORT,
    database: DatabaseOption = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
    content: ContentOption = None,
    bot_workers: Annotated[int | None, _limit("Processes in which bots think.")] = None,
    push_contact: Annotated[
        str | None, typer.Option(metavar="EMAIL", help="Your address, for the push services.")
    ] = None,
    keep_days: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=36500,
            metavar="N",
            help="Delete unfinished games that nobody has touched for N days.",
        ),
    ] = None,
    webhook_host: Annotated[
        list[str] | None,
        typer.Option(metavar="HOST", help="A host that clubs' webhooks may call. Repeat for more."),
    ] = None,
    max_body_kb: Annotated[int | None, _limit("Size of a request.")] = None,
    max_import_kb: Annotated[int | None, _limit("Size of an imported game.")] = None,
    max_set_kb: Annotated[int | None, _limit("Size of a request with a set.")] = None,
    max_chat_length: Annotated[int | None, _limit("Characters in a chat line.")] = None,
    max_chat_per_minute: Annotated[int | None, _limit("Chat lines from each seat.")] = None,
    max_streams: Annotated[int | None, _limit("Open streams of each client.")] = None,
    max_games_per_hour: Annotated[int | None, _limit("New games of each client.")] = None,
    max_sets_per_hour: Annotated[int | None, _limit("Sets sent by each client.")] = None,
    max_tests_per_hour: Annotated[int | None, _limit("Workshop tests of each client.")] = None,
    max_requests_per_minute: Annotated[
        int | None, _limit("Requests of each client about players, clocks and clubs.")
    ] = None,
    max_additions_per_hour: Annotated[
        int | None, _limit("New players, devices and clubs of each client.")
    ] = None,
    fd: Annotated[
        int | None, typer.Option(hidden=True, help="A listening socket, from tools/run.py.")
    ] = None,
) -> None:
    """Run the game server."""
    from citow.server.app import address_of, create_app, run
    from citow.server.http.limits import Allowance, Limits
    from citow.server.jobs.alerts import Alerts, contact_address
    from citow.server.jobs.bot_turns import BotTurns
    from citow.server.jobs.slow_requests import SlowRequests
    from citow.server.jobs.webhooks import HOST, Webhooks
    from citow.server.network import listen
    from citow.server.store.database import CannotOpenError, open_database
    from citow.server.tables.service import Tables

    def for_all(limit: int | None) -> Allowance | None:
        return Allowance(limit, limit) if limit else None

    given: dict[str, Any] = {
        "body_kb": max_body_kb,
        "import_kb": max_import_kb,
        "set_kb": max_set_kb or max_body_kb,
        "chat_length": max_chat_length,
        "chat_per_minute": max_chat_per_minute,
        "streams": for_all(max_streams),
        "games_per_hour": for_all(max_games_per_hour),
        "sets_per_hour": for_all(max_sets_per_hour),
        "trials_per_hour": for_all(max_tests_per_hour),
        "requests_per_minute": for_all(max_requests_per_minute),
        "additions_per_hour": for_all(max_additions_per_hour),
    }
    limits = Limits(**{name: value for name, value in given.items() if value})
    contact = contact_address(push_contact) if push_contact else None
    if push_contact and not contact:
        fail(f"--push-contact needs an e-mail address like you@example.org, not {push_contact!r}.")
    chat_hosts = [one.lower() for one in webhook_host or ()]
    if wrong := [one for one in chat_hosts if not HOST.fullmatch(one)]:
        fail(f"--webhook-host needs a host's name alone, like discord.com, not {wrong[0]!r}.")
    cards = read_content(one_file("--content", content))
    try:
        listener = listen(host, port) if fd is None else socket.socket(fileno=fd)
    except OSError as error:
        is_taken = error.errno == errno.EADDRINUSE
        advice = "Is citow running already? If not, see" if is_taken else "See"
        fail(f"Cannot listen on {host}, port {port}: {error.strerror}. {advice} --host and --port.")
    try:
        storage = open_database(database or default_database(), serving=True)
    except (CannotOpenError, OSError) as error:
        fail(f"Cannot open the database: {error}")

    with closing(storage), suppress(KeyboardInterrupt):
        tables = Tables(storage, cards)
        cores = min(os.cpu_count() or 1, 4)
        bots = BotTurns(tables, bot_workers or cores)
        slow = SlowRequests(tables.store, workers=max(1, cores // 2))
        app = create_app(
            tables,
            limits,
            Alerts(tables, contact),
            bots,
            slow,
            keep_days,
            Webhooks(tables, chat_hosts),
        )
        print_text(f"Playing at {address_of(listener)} (Ctrl-C stops the server)")
        print_text(f"Games are kept in {storage}")
        wifi_memory = data_folder() / f"wifi-{listener.getsockname()[1]}.txt"
        run(app, listener, open_browser=not no_browser, wifi_memory=wifi_memory)

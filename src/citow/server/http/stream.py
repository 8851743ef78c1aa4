"""The event stream of a game: each version and each chat line once, in order.

It is read from the database by position, so a client can resume it in any process at any time.
It holds only what a spectator may see, so it needs no token and all readers share one read.
One that was opened with a token all the same ends when that token does.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Annotated, NamedTuple
from weakref import WeakValueDictionary

from fastapi import APIRouter, Depends, Header, Query, Request
from sse_starlette import EventSourceResponse, ServerSentEvent

from citow.server.errors import Forbidden, NotFound, Unavailable
from citow.server.http.bodies import entry_json
from citow.server.http.dependencies import CurrentMeter, CurrentReader, reader_of
from citow.server.tables.service import Tables

RECONNECT_MS = 1000
HEARTBEAT_SECONDS = 10
# A browser shows its scripts no comment, and no event without data.
HEARTBEAT = ServerSentEvent("{}", event="heartbeat")
DELETED = ServerSentEvent("{}", event="deleted")

router = APIRouter()


class Position(NamedTuple):
    version: int
    chat: int

    def __str__(self) -> str:
        return f"{self.version}-{self.chat}"


class News(NamedTuple):
    messages: bytes
    end: Position


@dataclass
class _Interval:
    """The time between two changes of a game, in which one read answers all who ask the same."""

    over: asyncio.Event = field(default_factory=asyncio.Event)
    reads: dict[Position, asyncio.Task[News]] = field(default_factory=dict)


class Streams:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._intervals: WeakValueDictionary[str, _Interval] = WeakValueDictionary()

    @contextmanager
    def running(self) -> Iterator[None]:
        loop = asyncio.get_running_loop()

        def changed(game_id: str | None) -> None:
            loop.call_soon_threadsafe(self._wake, game_id)

        with self._tables.store.database.listening(changed):
            yield

    async def follow(
        self,
        game_id: str,
        position: Position,
        heartbeat: bool,
        check: Callable[[], object] | None = None,
    ) -> AsyncIterator[bytes]:
        """`check` raises once the reader's token no longer works."""
        yield ServerSentEvent(retry=RECONNECT_MS).encode()
        while True:
            # Taken before the read, so that a change during the read is not slept through.
            interval = self._intervals.setdefault(game_id, _Interval())
            try:
                messages, position = await self._news(interval, game_id, position)
                if check:
                    await asyncio.to_thread(check)
            except NotFound:
                yield DELETED.encode()
                return
            except (Forbidden, Unavailable):
                return
            if messages:
                yield messages
            if heartbeat:
                yield HEARTBEAT.encode()
                heartbeat = False  # the response sends the later ones
            await interval.over.wait()

    async def _news(self, interval: _Interval, game_id: str, position: Position) -> News:
        if position not in interval.reads:
            read = asyncio.create_task(asyncio.to_thread(self._read, game_id, position))
            read.add_done_callback(lambda _: interval.reads.pop(position))
            interval.reads[position] = read
        # One reader hanging up must not cancel the read for the others.
        return await asyncio.shield(interval.reads[position])

    def _read(self, game_id: str, position: Position) -> News:
        spectator = self._tables.reader(game_id)
        messages = []
        for entry in self._tables.history(spectator, after=position.version):
            position = Position(entry.version, position.chat)
            messages.append(_message("change", entry_json(entry), position))
        for line in self._tables.chat(spectator, after=position.chat):
            position = Position(position.version, line.number)
            messages.append(_message("chat", asdict(line), position))
        return News(b"".join(messages), position)

    def _wake(self, game_id: str | None) -> None:
        for each in list(self._intervals) if game_id is None else [game_id]:
            if interval := self._intervals.pop(each, None):
                interval.over.set()


def _message(event: str, data: object, position: Position) -> bytes:
    return ServerSentEvent(json.dumps(data), event=event, id=str(position)).encode()


async def _counted(request: Request, meter: CurrentMeter) -> AsyncIterator[None]:
    with meter.open_stream(request):
        yield


_Number = Annotated[int, Query(ge=0, lt=10**9)]


@router.get(
    "/api/games/{game_id}/stream",
    response_class=EventSourceResponse,
    dependencies=[Depends(_counted)],
)
async def stream(
    request: Request,
    reader: CurrentReader,
    after: _Number = 0,
    chat: _Number = 0,
    heartbeat: bool = False,
    last_event_id: Annotated[str | None, Header(pattern=r"^[0-9]{1,9}-[0-9]{1,9}$")] = None,
) -> EventSourceResponse:
    """Server-sent `change` and `chat` events, after the given version and chat line. With
    `heartbeat`, also an event of that name once it has caught up, and then every ten seconds."""
    start = (
        Position(*map(int, last_event_id.split("-"))) if last_event_id else Position(after, chat)
    )
    streams: Streams = request.app.state.streams
    check = partial(reader_of, request) if "authorization" in request.headers else None
    return EventSourceResponse(
        streams.follow(reader.table.id, start, heartbeat, check),
        ping=HEARTBEAT_SECONDS,
        ping_message_factory=(lambda: HEARTBEAT) if heartbeat else None,
        send_timeout=60,
    )

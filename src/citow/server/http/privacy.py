"""Keeps a club's games from everybody outside it, on every route.

Before a request is routed, the id of each game that its sender may not see is changed to one that
no game has. So a route answers exactly as it would for a game that never existed.
"""

from collections.abc import Awaitable, Callable
from urllib.parse import parse_qsl, urlencode

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from citow.server.errors import TableError, Unavailable
from citow.server.model import GAME_ID, hashed
from citow.server.store.clubs import ClubStore

NO_GAME = "0" * 24
PUBLIC_GAMES_KEPT = 50_000


def pass_cookie(request: Request) -> str:
    """Pages, streams and downloads can send no key, so a browser gets the hash of its device's key
    as a cookie. That lets it watch, and nothing else. All ports of a host share their cookies."""
    return f"pass{request.url.port or ''}"


class Privacy:
    def __init__(
        self,
        app: ASGIApp,
        clubs: ClubStore,
        refuse: Callable[[Request, TableError], Awaitable[Response]],
    ) -> None:
        self._app = app
        self._clubs = clubs
        self._refuse = refuse
        # A game never enters a club later, so all others pay for one look only.
        self._public: set[str] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not (ids := _ids_in(scope) - self._public):
            await self._app(scope, receive, send)
            return
        request = Request(scope)
        try:
            hidden = await run_in_threadpool(self._hidden, request, ids)
        except Unavailable as error:
            refusal = await self._refuse(request, error)
            await refusal(scope, receive, send)
            return
        if hidden:
            scope = _without(scope, hidden)
        elif scope["path"].endswith("/stream") and not ids <= self._public:
            send = self._while_admitted(request, ids, send)
        await self._app(scope, receive, send)

    def _hidden(self, request: Request, ids: set[str]) -> set[str]:
        clubs = self._clubs.clubs_at(list(ids))
        private = [game for game, club in clubs.items() if club]
        if len(self._public) > PUBLIC_GAMES_KEPT:
            self._public = set()
        self._public.update(clubs.keys() - private)
        if not private:
            return set()
        token = request.headers.get("authorization", "").rpartition(" ")[2]
        proofs = [hashed(token.partition(".")[0]), request.cookies.get(pass_cookie(request), "")]
        return set(private) - self._clubs.open_to(proofs, private)

    def _while_admitted(self, request: Request, ids: set[str], send: Send) -> Send:
        """A stream ends when its reader is removed from the club."""
        is_over = False

        async def checked(message: Message) -> None:
            nonlocal is_over
            if is_over:
                return
            if message.get("more_body"):
                try:
                    is_over = bool(await run_in_threadpool(self._hidden, request, ids))
                except Unavailable:
                    is_over = True
            await send({"type": "http.response.body"} if is_over else message)

        return checked


def _query(scope: Scope) -> list[tuple[str, str]]:
    """As the routes will read it."""
    return parse_qsl(scope["query_string"].decode("latin-1"), keep_blank_values=True)


def _ids_in(scope: Scope) -> set[str]:
    return set(GAME_ID.findall(" ".join([scope["path"], *(value for _, value in _query(scope))])))


def _without(scope: Scope, hidden: set[str]) -> Scope:
    def masked(text: str) -> str:
        return GAME_ID.sub(lambda found: NO_GAME if found[0] in hidden else found[0], text)

    query = urlencode([(name, masked(value)) for name, value in _query(scope)])
    return {**scope, "path": masked(scope["path"]), "query_string": query.encode()}

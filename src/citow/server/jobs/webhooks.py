"""Tells a club's chat, on Discord or Slack, of turns, deadlines and results."""

import html
import logging
import re
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from http import HTTPStatus
from typing import Any

from citow.server.clubs.model import News, Webhook
from citow.server.errors import Conflict, Invalid, TableError
from citow.server.model import Table
from citow.server.tables.holding import has_company
from citow.server.tables.service import Tables
from citow.text import Speaker

log = logging.getLogger(__name__)

HOST = re.compile(r"[a-z0-9]([a-z0-9.-]*[a-z0-9])?(:[0-9]{1,5})?")
# So strict that no library can read another host out of it.
_ADDRESS = re.compile(rf"(?P<scheme>https?)://(?P<host>{HOST.pattern})/[!-~]*", re.I | re.A)
_THIS_MACHINE = ("127.0.0.1", "localhost")
PATIENCE_SECONDS = 5
MOST_WAITING = 100  # of one club's messages
MOST_SENDERS = 32


class Discord:
    @staticmethod
    def quoted(name: str) -> str:
        return re.sub(r"[\\*_~|`\[\]<>#-]", r"\\\g<0>", _unlinked(name))

    @staticmethod
    def time(seconds: float) -> str:
        return f"<t:{seconds:.0f}:f>"

    @staticmethod
    def body(text: str) -> dict[str, Any]:
        return {"content": text, "allowed_mentions": {"parse": []}, "flags": 4}  # 4: no previews


class Slack:
    @staticmethod
    def quoted(name: str) -> str:
        return html.escape(_unlinked(name), quote=False)

    @staticmethod
    def time(seconds: float) -> str:
        plain = f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M} UTC"
        return f"<!date^{seconds:.0f}^{{date_short}} {{time}}|{plain}>"

    @staticmethod
    def body(text: str) -> dict[str, Any]:
        return {"text": text, "unfurl_links": False}


FORMATS: dict[str, type[Discord | Slack]] = {"discord": Discord, "slack": Slack}


def _unlinked(name: str) -> str:
    """A space of no width breaks up whatever could be a mention or an address."""
    return re.sub(r"[@#.:<]", "\\g<0>\u200b", name)


class Webhooks:
    def __init__(self, tables: Tables, hosts: Iterable[str] = ()) -> None:
        """An address is one that a stranger asks this server to call, so only `hosts` will do."""
        self._tables = tables
        self.hosts = sorted(set(hosts))
        self._senders = ThreadPoolExecutor(MOST_SENDERS, thread_name_prefix="webhooks")
        # A club is here while it has a sender. One each, so that its messages keep their order.
        self._waiting: dict[str, deque[tuple[Table, News]]] = {}
        self._lock = threading.Lock()

    @contextmanager
    def running(self) -> Iterator[None]:
        try:
            with self._tables.observed_by(self._observe, self._warn):
                yield
        finally:
            with self._lock:
                for messages in self._waiting.values():
                    messages.clear()
            self._senders.shutdown(cancel_futures=True)

    def check(self, address: str) -> None:
        if not self.hosts:
            raise Invalid("no-webhooks")
        match = _ADDRESS.fullmatch(address)
        host = match["host"].lower() if match else ""
        is_safe = address.lower().startswith("https:") or host.partition(":")[0] in _THIS_MACHINE
        if host not in self.hosts or not is_safe:
            raise Invalid("webhook-host", hosts=", ".join(self.hosts))

    def test(self, webhook: Webhook, club_name: str) -> None:
        name = FORMATS[webhook.format].quoted(club_name)
        self._send(webhook, Speaker(webhook.language).say("club.news.test", club=name))

    def _warn(self, table: Table) -> None:
        self._tell(table, "deadlines")

    def _observe(self, before: Table | None, table: Table) -> None:
        if table.result and not (before and before.result):
            self._tell(table, "results")
        elif table.awaits(table.to_move) and not (before and before.awaits(table.to_move)):
            self._tell(table, "turns")

    def _tell(self, table: Table, news: News) -> None:
        # Those who play together need no reminders, and a game's hundreds would flood the chat.
        is_live = table.at_table or (table.clock and table.clock.is_live)
        holds_up_others = not is_live and table.to_move and has_company(table, table.to_move)
        if table.club and not table.practice and (news == "results" or holds_up_others):
            with self._lock:
                if table.club not in self._waiting:
                    self._waiting[table.club] = deque(maxlen=MOST_WAITING)
                    self._senders.submit(self._deliver_all, table.club)
                self._waiting[table.club].append((table, news))

    def _deliver_all(self, club_id: str) -> None:
        while True:
            with self._lock:
                if not self._waiting[club_id]:
                    del self._waiting[club_id]
                    return
                table, news = self._waiting[club_id].popleft()
            self._deliver(club_id, table, news)

    def _deliver(self, club_id: str, table: Table, news: News) -> None:
        try:
            webhook = self._tables.clubs.webhook(club_id)
            if webhook and news in webhook.news:
                self._send(webhook, _message(webhook, table, news))
        except TableError as error:
            log.warning("A club's webhook was not called: %s %s", error.key, error.values)
        except Exception as error:  # the next message must still go; its text may hold the address
            log.error("A club's webhook failed: %s", type(error).__name__)

    def _send(self, webhook: Webhook, text: str) -> None:
        # Slow to import, and most servers never call a webhook.
        import requests
        from requests.adapters import HTTPAdapter
        from urllib3 import Retry

        self.check(webhook.address)  # the operator may have withdrawn the host since
        body = FORMATS[webhook.format].body(text)
        request = requests.Request("POST", webhook.address, json=body).prepare()
        # A round's first turns come faster than a chat takes them. Nothing else is sent twice.
        when_too_fast = Retry(
            total=None,
            connect=False,
            read=False,
            other=0,
            status=3,
            status_forcelist=[HTTPStatus.TOO_MANY_REQUESTS],
            allowed_methods=["POST"],
            backoff_factor=1,
            respect_retry_after_header=False,  # it could ask for any wait
            raise_on_status=False,
        )
        # An adapter follows no redirect and uses no proxy, and `stream` reads no body.
        with closing(HTTPAdapter(max_retries=when_too_fast)) as adapter:
            try:
                answer = adapter.send(request, stream=True, timeout=PATIENCE_SECONDS)
            except requests.RequestException:
                raise Conflict("webhook-unreachable") from None  # its text holds the address
            answer.close()
        if answer.status_code // 100 != 2:
            raise Conflict("webhook-refused", status=answer.status_code)


def _message(webhook: Webhook, table: Table, news: News) -> str:
    """Nothing that a spectator could not see."""
    speaker, chat = Speaker(webhook.language), FORMATS[webhook.format]

    def who(god: str) -> str:
        name = table.seats[god].name
        return f"{chat.quoted(name)} ({speaker.name(god)})" if name else speaker.name(god)

    if table.result:
        winners = [who(god) for god in table.result.winners]
        text = speaker.say("club.news.results", winners=winners, count=len(winners))
    else:
        assert table.to_move
        text = speaker.say(f"club.news.{news}", player=who(table.to_move), round=table.round or 1)
        if table.deadline:
            text += " " + speaker.say("club.news.deadline", time=chat.time(table.deadline))
    title = f"{chat.quoted(table.name)}: " if table.name else ""
    return f"{title}{text} {webhook.origin}/games/{table.id}"

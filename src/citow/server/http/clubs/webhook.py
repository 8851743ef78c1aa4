"""The routes of a club's webhook."""

from typing import Annotated, Literal

from fastapi import APIRouter, Request
from pydantic import Field, StringConstraints

from citow.server.clubs import membership
from citow.server.clubs.model import News, Webhook
from citow.server.errors import Conflict
from citow.server.http.bodies import Body
from citow.server.http.clubs.common import CLUB, Organiser
from citow.server.http.dependencies import CurrentTables, CurrentWebhooks, metered

router = APIRouter()


class NewWebhook(Body):
    address: Annotated[str, StringConstraints(strip_whitespace=True, max_length=500)] = Field(
        "", description="Leave it out to keep the stored one"
    )
    format: Literal["discord", "slack"] = "discord"
    language: Literal["en", "hu"] = "en"
    news: list[News] = Field(["turns", "deadlines", "results"], max_length=3)


@router.put(f"{CLUB}/webhook", status_code=204)
def set_webhook(
    body: NewWebhook,
    visit: Organiser,
    request: Request,
    tables: CurrentTables,
    webhooks: CurrentWebhooks,
) -> None:
    """For organisers. No route ever shows the address again."""
    address = body.address or (visit.club.webhook.address if visit.club.webhook else "")
    webhooks.check(address)
    origin = str(request.base_url).rstrip("/")
    webhook = Webhook(address, body.format, body.language, body.news, origin)
    membership.change_settings(tables.clubs, visit, webhook=webhook)


@router.delete(f"{CLUB}/webhook", status_code=204)
def remove_webhook(visit: Organiser, tables: CurrentTables) -> None:
    """For organisers."""
    membership.change_settings(tables.clubs, visit, webhook=None)


@router.post(
    f"{CLUB}/webhook/test", status_code=204, dependencies=[metered("webhook_tests_per_minute")]
)
def send_test(visit: Organiser, webhooks: CurrentWebhooks) -> None:
    """For organisers: sends a message, and waits for the chat to accept it."""
    if not visit.club.webhook:
        raise Conflict("no-webhook")
    webhooks.test(visit.club.webhook, visit.club.name)

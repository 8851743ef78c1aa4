import json

from tests.servers import eventually

# Asking Chromium for its notifications while it shows one can lose that one, so record the call.
RECORD = """() => {
    registration.showNotification = async (title, { body, data }) => {
        self.shown = { title, body, url: data };
    };
}"""


def test_a_push_message_for_a_game_that_is_not_open_becomes_a_notification(visit, server):
    page = visit(server.url).page
    devtools, workers = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda news: workers.extend(news["registrations"]),
    )
    devtools.send("ServiceWorker.enable")
    with page.context.expect_event("serviceworker") as started:
        page.evaluate("navigator.serviceWorker.register('/sw.js')")
    page.evaluate("navigator.serviceWorker.ready")
    started.value.evaluate(RECORD)
    # Playwright passes events on only during a call.
    eventually(lambda: page.evaluate("true") and workers)

    alert = {"title": "Your turn", "body": "Khorne, round 2", "url": "/games/elsewhere"}
    message = {
        "origin": server.url,
        "registrationId": workers[-1]["registrationId"],
        "data": json.dumps(alert | {"tag": "elsewhere"}),
    }
    devtools.send("ServiceWorker.deliverPushMessage", message)
    assert eventually(lambda: started.value.evaluate("self.shown")) == alert

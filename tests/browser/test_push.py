import json

from tests.servers import eventually

SHOWN = """async () => {
    const shown = await (await navigator.serviceWorker.ready).getNotifications();
    return shown.map(({ title, body, data }) => ({ title, body, url: data }));
}"""


def test_a_push_message_for_a_game_that_is_not_open_becomes_a_notification(visit, server):
    page = visit(server.url).page
    page.context.grant_permissions(["notifications"])
    devtools, workers = page.context.new_cdp_session(page), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", workers.append)
    devtools.send("ServiceWorker.enable")
    page.evaluate("navigator.serviceWorker.register('/sw.js')")
    # Playwright passes events on only during a call.
    eventually(lambda: page.evaluate(SHOWN) == [] and any(one["registrations"] for one in workers))

    alert = {"title": "Your turn", "body": "Khorne, round 2", "url": "/games/elsewhere"}
    message = {
        "origin": server.url,
        "registrationId": workers[-1]["registrations"][0]["registrationId"],
        "data": json.dumps(alert | {"tag": "elsewhere"}),
    }
    devtools.send("ServiceWorker.deliverPushMessage", message)
    assert eventually(lambda: page.evaluate(SHOWN)) == [alert]

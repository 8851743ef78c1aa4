import json

from playwright.sync_api import expect

from citow.server.model import Subscription
from tests.browser.games import first_turn, humans
from tests.servers import eventually

# Asking Chromium for its notifications while it shows one can lose that one, so record the call.
RECORD = """() => {
    registration.showNotification = async (title, { body, data, silent }) => {
        (self.shown ??= {})[data] = { title, body, url: data, silent };
    };
}"""


def test_every_push_becomes_a_notification_which_is_silent_if_its_page_is_in_view(visit, server):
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

    for url, silent in {"/games/elsewhere": False, "/": True}.items():
        alert = {"title": "Your turn", "body": "Khorne, round 2", "url": url}
        message = {
            "origin": server.url,
            "registrationId": workers[-1]["registrationId"],
            "data": json.dumps(alert | {"tag": url}),
        }
        devtools.send("ServiceWorker.deliverPushMessage", message)
        shown = eventually(lambda url=url: started.value.evaluate("url => self.shown?.[url]", url))
        assert shown == alert | {"silent": silent}


def test_the_box_follows_the_browsers_subscription_and_an_iphone_is_told_what_to_do(sit, server):
    table = humans(server.tables, first_turn())
    khorne = sit(table, "khorne")
    page = khorne.page
    # No push service is called: the subscription is made up, and never gets to the server.
    page.route("**/push", lambda request: request.fulfill(status=204))
    page.add_init_script("""
        const { endpoint } = sessionStorage;
        const subscription = endpoint ? { endpoint, toJSON: () => ({ endpoint }) } : null;
        const pushManager = { getSubscription: async () => subscription };
        navigator.serviceWorker.getRegistration = async () => ({ pushManager });
    """)
    remember = "async (id) => (await import('/static/storage.js')).remember(id, { push: 'old' })"
    page.evaluate(remember, table.id)

    page.evaluate("sessionStorage.endpoint = 'new'")
    with page.expect_request("**/push") as renewal:
        page.reload()
    assert renewal.value.post_data_json == {"endpoint": "new"}
    expect(khorne["#push"]).to_be_checked()

    page.evaluate("sessionStorage.clear()")
    page.reload()
    expect(khorne["#notice"]).to_contain_text("has stopped this game’s notifications")
    expect(khorne["#push"]).not_to_be_checked()

    page.evaluate("delete window.PushManager; navigator.standalone = false")
    khorne.press(khorne.settled().button("Settings"))
    khorne.press("#push")
    expect(khorne["#notice"]).to_contain_text("Add to Home Screen")
    expect(khorne["#push"]).not_to_be_checked()


def test_leaving_a_seat_stops_its_alerts_to_this_browser_alone(sit, server):
    table = humans(server.tables, first_turn())
    for god, endpoint in {"khorne": "ours", "nurgle": "a friend’s"}.items():
        reader = server.tables.reader(table.id, table.tokens[god])
        server.tables.subscribe(reader, Subscription(endpoint, "key", "secret", "en"))
    host = sit(table, "khorne")
    host.page.goto(f"{server.url}/games/{table.id}#seat={table.tokens['nurgle']}")
    host.wait_for(".curtain")
    remember = "async (id) => (await import('/static/storage.js')).remember(id, { push: 'ours' })"
    host.page.evaluate(remember, table.id)

    host.press(host.button("Seats").first)
    for god in ("nurgle", "khorne"):
        host.press(f"[data-leave={god}]")
        host[f"[data-leave={god}]"].wait_for(state="hidden")
    assert server.tables.store.subscription(table.id, "khorne") is None
    assert server.tables.store.subscription(table.id, "nurgle").endpoint == "a friend’s"

"""The workshop's "Test it"."""

from playwright.sync_api import expect

from tests.browser.audit import Audit
from tests.browser.visitor import PHONE
from tests.server.pages.test_trial import MIGHTY, publish


def test_a_trial_on_a_phone_survives_a_reload_and_is_cancelled(visit, server):
    address = f"{server.url}/workshop/test?set={publish(server.client, MIGHTY)}"
    visitor, audit = visit(address, device=PHONE), Audit()
    page = visitor.page
    page.get_by_text("Decks, rules and bots").tap()
    page.get_by_label("Who plays").select_option("random")
    page.get_by_label("1000 games").check()
    audit(visitor, "form")
    visitor["#begin"].tap()
    expect(visitor["#wins"]).to_be_visible()
    page.reload()
    visitor["#stop"].tap()
    expect(visitor[".verdict h3"]).to_have_text("<b>Mighty</b>")
    audit(visitor, "findings")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    page.get_by_text("New test").tap()
    expect(visitor["#earlier li"]).to_contain_text("Stopped after")
    assert audit.findings == []


def test_a_set_is_offered_once_and_after_an_edit_beside_its_earlier_version(visit, server):
    def keep(vp):
        changes = {"name": "Ours", "board": {"winning_vp": vp}}
        kept = {"changes": changes, "drafts": {}, "checked": []}
        owner.page.evaluate("set => localStorage['citow.set.0'] = JSON.stringify(set)", kept)

    owner = visit(f"{server.url}/workshop")
    keep(40)
    owner.press(owner.button("Test it with bots"))
    owner.page.wait_for_url("**/workshop/test?*")
    expect(owner["#sets label"]).to_have_text(["Ours"])
    keep(30)
    owner.page.reload()
    expect(owner["#sets label"]).to_have_text(["Ours", "Ours (as it stands in the workshop)"])

from playwright.sync_api import expect

from citow.analysis.chances import Choice, CostlyMove
from citow.server.pages.rendering import render
from citow.text import Speaker
from tests.browser.games import first_turn, humans, play_on
from tests.games import view_of


def test_trying_the_better_move_opens_the_table_and_not_a_recap_of_that_move(sit, server):
    game = first_turn()
    view, table = view_of(game, "khorne"), humans(server.tables, game)
    ended = play_on(server.tables, table)
    made, better = view.moves[-1], next(move for move in view.moves if move.verb == "summon")
    # Judging a whole game takes too long here, so the verdict is given.
    costly = CostlyMove(Choice(1, view.state, made.text), view.prompt, made, better, 0.1, 0.3)
    verdict = render(
        "review/costliest",
        Speaker("en"),
        table=ended,
        god="khorne",
        moves=[(costly, [])],
        level="random",
    )
    player = sit(table, "khorne")
    player.page.route("**/costliest-moves/khorne", lambda route: route.fulfill(body=verdict))
    player.page.goto(f"{server.url}/games/{table.id}/review")
    player.press("[data-costliest][value=khorne]")

    with player.opening_a_table() as asked:
        player.press(player.button("Try it"))
    expect(player[".progress"]).to_contain_text("Practice")
    expect(player["[data-sheet=recap]"]).to_be_attached()
    assert not [url for url in asked if url.endswith("/recap")]

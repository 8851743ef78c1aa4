from itertools import islice

from tests.servers import THREE, Match


def ids(messages, count):
    return [position for _, position, _ in islice(messages, count)]


def test_moves_and_chat_reach_every_open_stream(server):
    match = Match(server.client)
    with match.stream(after=1) as first, match.stream(after=1) as second:
        mover = match.step()["god"]
        for stream in (first, second):
            event, _, entry = next(stream)
            assert (event, entry["version"], entry["god"]) == ("change", 2, mover)
        match.post("/chat", "nurgle", text="Szia! 👋")
        for stream in (first, second):
            event, _, line = next(stream)
            assert (event, line["god"], line["text"]) == ("chat", "nurgle", "Szia! 👋")


def test_a_stream_dropped_again_and_again_misses_and_doubles_nothing(server):
    match = Match(server.client, dict.fromkeys(THREE, "random"))
    seen, headers = [], {}
    while not seen or seen[-1]["to_move"]:
        # As a browser does it: the same address, and the last id that it got.
        with match.stream(headers) as stream:
            for _, position, entry in islice(stream, 3):
                seen.append(entry)
                headers = {"Last-Event-ID": position}
                if entry["to_move"] is None:
                    break
    assert [entry["version"] for entry in seen] == list(range(1, match.view()["version"] + 1))


def test_a_stream_resumes_across_a_restart(start_server):
    server = start_server()
    match = Match(server.client)
    match.post("/chat", "khorne", text="before")
    with match.stream() as stream:
        assert ids(stream, 2) == ["1-0", "1-1"]
        server.stop()
        assert list(stream) == []
    server.start()
    match.post("/chat", "khorne", text="after")
    match.step()
    with match.stream({"Last-Event-ID": "1-1"}) as stream:
        assert ids(stream, 2) == ["2-1", "2-2"]
        match.step()
        assert ids(stream, 1) == ["3-2"]


def test_a_heartbeat_follows_what_was_missed_for_those_who_ask(server):
    match = Match(server.client)
    with match.stream(heartbeat=True) as asked, match.stream() as plain:
        assert [event for event, _, _ in islice(asked, 2)] == ["change", "heartbeat"]
        match.step()
        assert ids(plain, 2) == ["1-0", "2-0"]
        assert next(asked)[:2] == ("change", "2-0")

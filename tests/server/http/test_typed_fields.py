"""What a person mistypes is refused in a sentence of their language."""

import pytest

from tests.servers import HUMANS, Match

CLAIM = "/seats/nurgle/claim"


@pytest.mark.parametrize(
    ("path", "body", "english", "hungarian"),
    [
        (CLAIM, {"name": "   "}, "Type a name.", "Írj be egy nevet."),
        (CLAIM, {"name": "x" * 41}, "That name is too long. The limit is 40", "Ez a név túl"),
        (CLAIM, {"name": "An\tna"}, "A name cannot hold tabs", "A névben nem lehet tabulátor"),
        ("/chat", {"text": "\t"}, "Type a message first.", "Előbb írj valamit."),
        ("/chat", {"text": "a\tb"}, "A message cannot hold tabs", "Az üzenetben nem lehet"),
        (None, {"names": {"khorne": "a\nb"}}, "A name cannot hold", "A névben nem lehet"),
    ],
)
def test_a_mistyped_field_is_refused_in_plain_words(server, path, body, english, hungarian):
    match = Match(server.client, HUMANS | {"nurgle": "open"})
    for language, sentence in {"en": english, "hu": hungarian}.items():
        headers = {"Accept-Language": language}
        if path:
            who = "invitation" if path == CLAIM else "khorne"
            answer = match.request("POST", path, who, headers, json=body)
        else:
            answer = server.client.post(
                "/api/games", json=body | {"seats": HUMANS}, headers=headers
            )
        assert (answer.status_code, answer.json()["code"]) == (422, "bad-request")
        assert answer.json()["detail"].startswith(sentence)

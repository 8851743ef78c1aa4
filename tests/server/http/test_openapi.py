"""Schemathesis makes up requests from the OpenAPI document, and none may get a 500."""

import requests
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from tests.servers import HUMANS, PATIENCE, Match, bearer


def test_no_request_gets_a_500(start_server):
    # A server of its own, since the bots of made-up games would keep a shared one busy.
    server = start_server("--bot-workers", 1)
    schema = schemathesis.openapi.from_url(f"{server.url}/openapi.json")
    statuses = set()
    # Only members get past the door of a club, and tests/server/clubs has them.
    for operation in schema.exclude(tag="clubs").get_all_operations():
        match = Match(server.client, HUMANS | {"slaanesh": "open"})
        statuses |= fuzz(operation.ok(), match)
    # It got past the door, both to be served and to be refused.
    assert statuses >= {200, 201, 204, 403, 404, 409, 422}


def fuzz(operation, match):
    statuses = set()
    # With no body and no query, little but the token can vary.
    examples = 15 if operation.body or operation.query else 4

    @settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(
        case=st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode]),
        who=st.sampled_from(["khorne", "host", "invitation", "nurgle", None]),
        god=st.sampled_from(["tzeentch", "slaanesh"]),
    )
    def send(case, who, god):
        # Made-up ids and tokens would all be turned away at once, so most requests get real ones.
        if case.path_parameters and who:
            real = {"game_id": match.id, "god": god}
            case.path_parameters = {
                key: real.get(key, one) for key, one in case.path_parameters.items()
            }
        request = case.as_transport_kwargs(headers=bearer(match.tokens.get(who)))
        # The event stream never ends, so only the status is read.
        with requests.request(**request, stream=True, timeout=PATIENCE) as answer:
            assert answer.status_code < 500, answer.text
            statuses.add(answer.status_code)

    send()
    return statuses

"""Game ids and the tokens that stand in for accounts."""

import hashlib
import re
import secrets

GAME_ID = re.compile(r"[0-9a-f]{24}")


def new_game_id() -> str:
    """Unguessable too, because the id is the spectators' link."""
    return secrets.token_hex(12)


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hashed(token: str) -> str:
    """192 random bits cannot be searched, so a fast unsalted hash is enough."""
    return hashlib.sha256(token.encode()).hexdigest()

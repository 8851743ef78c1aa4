"""Positions for tests: `given(toml).play("khorne: kill peasant")`, all through `citow.resolve`.

Each move names the god that must be asked for it, and exactly the position's dice must be rolled.
"""

import tomllib
from contextvars import ContextVar

import citow
from citow.content.ids import BASE_GODS, GODS, KINDS, REGIONS

# Lets a test be run again on altered content.
CONTENT = ContextVar("content", default=None)
SPARE_DICE = [1] * 20


def seated(gods, content=None, **options):
    """A `given` for these gods and options, and for other content than the built-in."""
    return Position({"gods": list(gods), "options": options}, content).but


def every_region(but=()):
    return {f"choose {region}" for region in REGIONS if region not in but}


def covers(card):
    """Tag a test as one that fails without this card's effect. An upgrade is `set/id`."""

    def tag(test):
        test.covers = card
        return test

    return tag


class Position:
    def __init__(self, keys, content):
        self.keys, self.content = keys, content

    def but(self, toml):
        """The same position with some keys changed."""
        return Position(_merged(self.keys, tomllib.loads(toml)), self.content)

    def then(self, *turns):
        position = self
        for turn in turns:
            god, move = turn.split(": ")
            position.offers(god)
            position = position._after(move)
        return position

    def offers(self, god):
        """The moves of the pending decision, which must be this god's."""
        decision = self._resolve()["decision"]
        assert decision is not None, f"{god} is not asked anything"
        assert decision["god"] == god, f"{god} is not the one asked: {decision}"
        return set(decision["moves"])

    def refusal(self, move):
        try:
            self._after(move)._resolve()
        except citow.IllegalMoveError as error:
            return error.refusal
        raise AssertionError(f"{move!r} is not refused")

    def play(self, *turns):
        """The table once these moves leave nothing to decide, short of a new summoning turn."""
        answer = self.then(*turns)._resolve()
        decision = answer["decision"]
        assert decision is None or "pass" in decision["moves"], f"still asking: {decision}"
        unrolled = len(answer["dice_left"]) - len(SPARE_DICE)
        assert unrolled == 0, f"the position gives {unrolled} more dice than were rolled"
        return Table(answer)

    def _after(self, move):
        return Position(self.keys | {"moves": [*self.keys.get("moves", ()), move]}, self.content)

    def _resolve(self):
        dice = [*self.keys.get("dice", ()), *SPARE_DICE]
        return citow.resolve(self.keys | {"dice": dice}, content=self.content or CONTENT.get())


class Keys:
    """An answer's keys as attributes: `after.horned_rat.power`."""

    def __init__(self, keys):
        self._keys = keys

    def __getattr__(self, name):
        value = self._keys[name if name in self._keys else name.replace("_", "-")]
        return Keys(value) if isinstance(value, dict) else value


class Table(Keys):
    """Summaries of an answer, which leave out whatever is 0."""

    def each(self, key):
        return _some({god: self._keys[god][key] for god in self._gods()})

    def tokens(self, token):
        return _some({region: self._keys[region][token] for region in REGIONS})

    def corruption(self, region):
        return _some({god: self._keys[region][god]["corruption"] for god in self._gods()})

    def figures(self, region):
        """By owner, whoever controls them."""
        here = self._keys[region]
        return _some({f"{god} {kind}": here[god][kind] for god in self._gods() for kind in KINDS})

    def _gods(self):
        return [god for god in GODS if god in self._keys]


def _some(counts):
    return {name: count for name, count in counts.items() if count}


def _merged(keys, changes):
    return keys | {
        key: _merged(keys.get(key, {}), value) if isinstance(value, dict) else value
        for key, value in changes.items()
    }


given = seated(BASE_GODS)

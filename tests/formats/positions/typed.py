import tomllib

import citow

THREE_GODS = {"gods": ["khorne", "nurgle", "tzeentch"], "phases": ["corruption"]}


def resolved(text, **keywords):
    """Lines may be separated by semicolons."""
    return citow.resolve(THREE_GODS | tomllib.loads(text.replace(";", "\n")), **keywords)

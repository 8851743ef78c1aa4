"""Bots playing each other many times, and what can be learnt from that; see docs/lab.md.

The lab imports code that a user names, so only the command line may import the lab.
"""


class LabError(Exception):
    """A user's bot, a file or the workers failed. The message is ready to show."""


def needs_extra(feature: str, extra: str) -> str:
    return f'{feature} needs an extra. In your clone of citow, run: pip install ".[{extra}]"'


def one_line(error: BaseException) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split()).rstrip(":.")

"""What can go wrong in the lab."""


class LabError(Exception):
    """A user's bot, a file or the workers failed. The message is ready to show."""


def needs_extra(feature: str, extra: str) -> str:
    return f'{feature} needs an extra. In your clone of citow, run: pip install ".[{extra}]"'


def one_line(error: BaseException) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split()).rstrip(":.")

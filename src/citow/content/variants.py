"""Telling somebody's set from our own cards, of this release or an earlier one."""

from typing import Final

from citow.content import Content, builtin

# Oldest first. A game keeps the cards that it began with, so no digest is ever taken out.
BUILT_IN_DIGESTS: Final = (
    "36cf72a6feb6e3dd5ee5b67747e1267f83653207aea1b6ea88662a9487465342",
    "94f43d2999bdc8219a7eaf88ed19e0322058502f17c65bebdb209544de6e3a4d",
)


def is_variant(content: Content) -> bool:
    return content != builtin() and content.digest not in BUILT_IN_DIGESTS

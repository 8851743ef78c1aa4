"""A position's mistakes, in the reader's language."""

from typing import NamedTuple, Self

from citow.content import Content
from citow.content.ids import GODS, PHASES, REGIONS
from citow.content_files.entries import cards_of
from citow.positions.edits import Add, Count, Edit, Remove, Ruin, Seat, Set
from citow.reading.mistakes import Mistake, Place, Problem
from citow.text import Speaker
from citow.text.phrasebook import capitalised


class Fault(NamedTuple):
    place: Place
    text: str

    @classmethod
    def of(cls, mistake: Mistake, speaker: Speaker, content: Content) -> Self:
        titles = {place[-1]: card.title for place, card in cards_of(content)}

        def name(id_: str) -> str:
            if id_ in (*GODS, *REGIONS, *PHASES):
                return speaker.noun(id_, "the")
            return speaker.translated(titles[id_])

        sentences = (
            one.worded(speaker, name) if isinstance(one, Problem) else one
            for one in mistake.problems
        )
        return cls(mistake.place, " ".join(map(capitalised, sentences)))

    @classmethod
    def of_edit(cls, mistake: Mistake, edit: Edit, speaker: Speaker, content: Content) -> Self:
        """The box may run out in another region, but the reader is looking where he clicked."""
        place: Place = ("phases",)
        match edit:
            case Set() | Count() | Add() | Remove():
                place = edit.path
            case Seat():
                place = ("gods",)
            case Ruin():
                place = (edit.region, "ruined")
        return cls(place, cls.of(mistake, speaker, content).text)

    @property
    def in_full(self) -> str:
        """With the place as a file has it. Items of a list count from 1."""
        keys = (f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in self.place)
        return f"{''.join(keys)[1:]}: {self.text}" if self.place else self.text

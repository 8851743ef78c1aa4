"""Where on the page the reader is."""

from typing import Literal, Self, get_args

from pydantic import BaseModel

from citow.content.ids import GODS, REGIONS, GodId, RegionId
from citow.reading.mistakes import Place

Pane = Literal["board", "gods", "game", "result", "odds"]
PANES: tuple[Pane, ...] = get_args(Pane)


class Focus(BaseModel):
    pane: Pane = "board"
    region: RegionId = "empire"
    god: GodId = "khorne"
    typed_dice: bool = True

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def on(self, place: Place) -> Self:
        """The pane that has the controls for a place in the position."""
        key = place[0] if place else ""
        if key in REGIONS:
            return self.but(pane="board", region=key)
        if key in GODS:
            return self.but(pane="gods", god=key)
        if key == "gods":
            return self.but(pane="gods")
        return self.but(pane="result" if key in ("phases", "dice", "moves") else "game")

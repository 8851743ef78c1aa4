from pathlib import Path

from tools.mapmaker.geography import survey
from tools.mapmaker.overlays import draw_overlays
from tools.mapmaker.terrain import draw_terrain

ART = Path("src/citow/server/pages/common/static/art")

world = survey()
(ART / "map.svg").write_text(draw_terrain(world), encoding="utf-8")
(ART / "regions.svg").write_text(draw_overlays(world), encoding="utf-8")

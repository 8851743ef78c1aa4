"""The templates of the board and the dials."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from citow.web.board import layout


def _short(value: object) -> object:
    """A tenth of a pixel is exact enough, and keeps the markup small."""
    return f"{round(value, 1):g}" if isinstance(value, float) else value


_templates = Environment(
    loader=PackageLoader("citow.web", "templates/board"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=_short,
)
_templates.globals["layout"] = layout


def draw(template: str, **values: object) -> Markup:
    lines = _templates.get_template(template).render(values).splitlines()
    return Markup(" ".join(line.strip() for line in lines).replace("> <", "><"))

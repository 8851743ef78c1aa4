"""The small SVG plots of a study, for the lab's report and the workshop. Each page colours them."""

from typing import Final

from jinja2 import Environment, PackageLoader, StrictUndefined

_templates = Environment(
    loader=PackageLoader("citow.analysis"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters["percent"] = "{:.1%}".format

PLOTS: Final = _templates.get_template("plots.html").module

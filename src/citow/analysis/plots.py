"""The small SVG plots of a study, for the lab's report and the workshop. Each page colours them."""

from typing import Final

from jinja2 import Environment, PackageLoader, StrictUndefined

TEMPLATES: Final = Environment(
    loader=PackageLoader("citow.analysis"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters["percent"] = "{:.1%}".format

PLOTS: Final = TEMPLATES.get_template("plots.html").module

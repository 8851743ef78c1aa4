"""The table's options, for the forms that offer them."""

from typing import get_args

from citow.engine.options import Options


def option_values() -> dict[str, list[object]]:
    """Each option's values, the default first."""
    values = {}
    for name, field in Options.model_fields.items():
        possible = get_args(field.annotation) or (True, False)
        values[name] = [field.default, *(one for one in possible if one != field.default)]
    return values

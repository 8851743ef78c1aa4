"""The options, with their values spelt as forms and the catalogues have them."""

from typing import Final, get_args

from citow.engine.options import Options


def spelt(value: object) -> str:
    return str(value).lower()


# For each option, its values by their spelling, the default first.
OPTION_VALUES: Final[dict[str, dict[str, object]]] = {
    name: {
        spelt(value): value
        for value in (field.default, *(get_args(field.annotation) or (True, False)))
    }
    for name, field in Options.model_fields.items()
}

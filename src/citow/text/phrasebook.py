"""Filling in messages. The placeholder syntax is described in `citow.text`."""

from collections.abc import Mapping
from string import Formatter

from babel import Locale
from babel.lists import format_list

from citow.text import hungarian
from citow.text.catalogue import catalogue

_SENTENCE_ENDS = (". ", "! ", "? ")


class Phrasebook:
    """The messages and nouns of one language."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._messages = catalogue(language)
        self._locale = Locale(language)

    def has(self, key: str) -> bool:
        return key in self._messages or f"{key}.other" in self._messages

    def say(self, key: str, /, **values: object) -> str:
        """The message `key`, with `values` in its placeholders."""
        parts: list[str] = []
        opening = not key.startswith("phrase.")
        for literal, field, spec, _ in Formatter().parse(self._message(key, values.get("count"))):
            if literal:
                parts.append(literal)
                opening = literal.endswith(_SENTENCE_ENDS)
            if field is None:
                continue
            if field not in values:
                raise KeyError(f"The message {key} needs a value for {field}")
            text = self._fill(values[field], spec.split(":") if spec else [], values)
            parts.append(capitalised(text) if opening and spec else text)
            opening = False
        return "".join(parts)

    def noun(self, noun: str, form: str = "name") -> str:
        """A noun in a case form, as declared, or else by the language's pattern for that form."""
        if declared := self._messages.get(f"noun.{noun}.{form}"):
            return declared
        name = self._messages.get(f"noun.{noun}.name")
        pattern = self._messages.get(f"form.{form}")
        if name is None or pattern is None:
            raise KeyError(f"No form {form!r} of {noun!r} in the {self.language} catalogue")
        return pattern.format(name=name, the=self._messages.get(f"noun.{noun}.the", name))

    def _message(self, key: str, count: object) -> str:
        keys = [key]
        if isinstance(count, int):
            keys += [f"{key}.{count}", f"{key}.{self._locale.plural_form(count)}", f"{key}.other"]
        for candidate in keys:
            if candidate in self._messages:
                return self._messages[candidate]
        raise KeyError(f"No message {key} in the {self.language} catalogue")

    def _fill(self, value: object, forms: list[str], values: Mapping[str, object]) -> str:
        if isinstance(value, list | tuple):
            each = [form for form in forms if form != "or"]
            items = [self._fill(item, each, values) for item in value]
            return format_list(items, "or" if "or" in forms else "standard", self._locale)
        if isinstance(value, int) and forms and forms[0].startswith("#"):
            return self._counted(value, forms[0][1:].format_map(values), *forms[1:])
        for form in forms:
            value = self._inflect(value, form)
        return str(value)

    def _counted(self, number: int, noun: str, form: str = "name") -> str:
        # Hungarian keeps the singular after a number.
        if self.language == "en" and self._locale.plural_form(number) != "one":
            form = "plural"
        return f"{number} {self.noun(noun, form)}"

    def _inflect(self, value: object, form: str) -> str:
        text = str(value)
        if form == "article":
            return hungarian.with_article(text)
        if form == "a":
            return f"an {text}" if text.lower().startswith(tuple("aeiou")) else f"a {text}"
        if isinstance(value, int):
            return hungarian.number_in(form, value)
        return self.noun(text, form)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]

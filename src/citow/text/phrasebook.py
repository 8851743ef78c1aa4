"""Loading a language's messages and filling them in; see docs/messages.md."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any

from babel import Locale
from babel.lists import format_list

from citow.content.ids import LANGUAGES
from citow.text import hungarian

_LOCALES = {"en": "en_GB"}
_SENTENCE_ENDS = (". ", "! ", "? ")


@cache
def catalogue(language: str) -> Mapping[str, str]:
    """Every message of a language, by its dotted key."""
    if language not in LANGUAGES:
        raise ValueError(f"Unknown language {language!r}: choose from {', '.join(LANGUAGES)}")
    messages: dict[str, str] = {}
    for file in (files("citow.text") / "catalogues" / language).iterdir():
        if file.name.endswith(".toml"):
            for key, message in _flatten(tomllib.loads(file.read_text(encoding="utf-8"))):
                if key in messages:
                    raise ValueError(f"{language}/{file.name} repeats the key {key}")
                messages[key] = message
    return messages


@cache
def variants(language: str) -> Mapping[str, list[list[str]]]:
    """For each key that has variants, the conditions of each one, the most particular first."""
    found: dict[str, list[list[str]]] = {}
    for key in catalogue(language):
        stem, plus, rest = key.partition("+")
        if plus:
            found.setdefault(stem, []).append(rest.partition(".")[0].split("+"))
    return {stem: sorted(each, key=len, reverse=True) for stem, each in found.items()}


@cache
def keys_under(language: str, table: str) -> tuple[str, ...]:
    keys = (key.split(".")[1] for key in catalogue(language) if key.startswith(f"{table}."))
    return tuple(dict.fromkeys(keys))


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


class Phrasebook:
    """The messages and nouns of one language."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._messages = catalogue(language)
        self._locale = Locale.parse(_LOCALES.get(language, language))

    def has(self, key: str) -> bool:
        return key in self._messages or f"{key}.other" in self._messages

    def variant(self, key: str, values: Mapping[str, object]) -> str:
        """The most particular of `key`, `key+a`, `key+a+b`... for which the values are given."""
        for conditions in variants(self.language).get(key, ()):
            if all(values.get(condition) for condition in conditions):
                return "+".join((key, *conditions))
        return key

    def say_fitting(self, key: str, values: Mapping[str, object]) -> str:
        return self.say(self.variant(key, values), **values)

    def mentions(self, key: str, field: str, count: object) -> bool:
        return any(part[1] == field for part in Formatter().parse(self._message(key, count)))

    def say(self, key: str, /, **values: object) -> str:
        """The message `key`, with `values` in its placeholders."""
        message = self._message(key, values.get("count"))
        if "{" not in message and "}" not in message:
            return message
        parts: list[str] = []
        opening = not key.startswith("phrase.")
        for literal, field, spec, _ in Formatter().parse(message):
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
            noun = forms[0][1:]
            nouns = values[noun.strip("{}")] if noun.startswith("{") else noun
            return self._counted(value, nouns, *forms[1:])
        for form in forms:
            value = self._inflect(value, form)
        return str(value)

    def _counted(self, number: int, nouns: object, form: str = "name") -> str:
        # Hungarian keeps the singular after a number.
        if self.language == "en" and self._locale.plural_form(number) != "one":
            form = "plural"
        choices = nouns if isinstance(nouns, list | tuple) else [nouns]
        return f"{number} {self._fill(choices, [form, 'or'], {})}"

    def _inflect(self, value: object, form: str) -> str:
        text = str(value)
        if form == "article":
            return hungarian.with_article(text)
        if form == "title":
            return hungarian.with_article(f"„{text}”")
        if form == "a":
            return f"an {text}" if text.lower().startswith(tuple("aeiou")) else f"a {text}"
        if isinstance(value, int):
            return hungarian.number_in(form, value)
        return self.noun(text, form)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]

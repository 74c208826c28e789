"""Messages for players, built before the reader's language is known.

A phrase is English text that remembers its message and values, so that the edge can say it again
in another language. `%(name)s` takes a value as it is, and `%(name)d` groups a number's digits.
"""

import re
from collections.abc import Callable, Mapping

# A translation may ask for one form of a noun, as in `%(card:acc)s`.
PLACEHOLDER = re.compile(r"%\((?P<name>\w+)(?::(?P<form>\w+))?\)(?P<kind>[sd])|%%")


class Phrase(str):
    """msgspec encodes one only through `games.runtime.languages`, so none leaves untranslated."""

    message: str
    plural: str | None
    values: Mapping[str, object]


def phrase(message: str, /, **values: object) -> Phrase:
    return _made(message, message, None, values)


def counted(singular: str, plural: str, count: int, /, **values: object) -> Phrase:
    """Either message may hold `%(count)s`."""
    return _made(singular if count == 1 else plural, singular, plural, values | {"count": count})


def noop(*messages: str) -> tuple[str, ...]:
    """Marks a message, or a singular and its plural, whose values come later."""
    return messages


def fill(text: str, write: Callable[[re.Match[str]], str]) -> str:
    return PLACEHOLDER.sub(lambda found: write(found) if found["name"] else "%", text)


def _made(english: str, message: str, plural: str | None, values: Mapping[str, object]) -> Phrase:
    def write(found: re.Match[str]) -> str:
        return format(values[found["name"]], "," if found["kind"] == "d" else "")

    made = Phrase(fill(english, write))
    made.message, made.plural, made.values = message, plural, values
    return made

from contextlib import suppress
from typing import Literal, TypeAlias

import msgspec

# Each but English has a catalogue in frontend/locale.
Language: TypeAlias = Literal["en", "de", "es", "fr"]


class Preferences(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Settings that follow a player from device to device."""

    autoplay: bool = True
    time_limit: bool = False
    hide_clock: bool = False
    sound: bool = False
    large_index: bool = False
    four_colours: bool = False
    piles_below: bool = False
    left_handed: bool = False
    two_clicks: bool = False
    long_press: bool = True
    theme: Literal["felt", "ocean", "wine", "dark", "contrast"] = "felt"
    language: Literal["auto", Language] = "auto"
    local_index: bool = False


def usable(stored: object) -> dict[str, object]:
    """The stored preferences that this release knows. Another may have left anything there."""
    found = {}
    for name, value in stored.items() if isinstance(stored, dict) else ():
        with suppress(msgspec.ValidationError):
            msgspec.convert({name: value}, Preferences)
            found[name] = value
    return found

from typing import Literal

import msgspec


class Preferences(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Settings that follow a player from device to device."""

    autoplay: bool = True
    time_limit: bool = False
    hide_clock: bool = False
    sound: bool = False
    theme: Literal["felt", "ocean", "wine", "dark", "contrast"] = "felt"

"""A win's figures, as players read them."""

from django.utils.formats import get_format
from django.utils.translation import gettext


def clock(milliseconds: int | None) -> str:
    """``1:07.3``, or ``2:05:09`` past an hour."""
    if milliseconds is None:
        return "–"
    minutes, tenths = divmod(milliseconds // 100, 600)
    if minutes >= 60:
        return f"{minutes // 60}:{minutes % 60:02}:{tenths // 10:02}"
    return f"{minutes}:{tenths // 10:02}{get_format('DECIMAL_SEPARATOR')}{tenths % 10}"


def to_par(over_par: int) -> str:
    return f"{over_par:+}".replace("-", "−") if over_par else gettext("par")

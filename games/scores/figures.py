"""A win's figures, as players read them."""


def clock(milliseconds: int | None) -> str:
    """``1:07.3``, or ``2:05:09`` past an hour."""
    if milliseconds is None:
        return "–"
    minutes, tenths = divmod(milliseconds // 100, 600)
    if minutes >= 60:
        return f"{minutes // 60}:{minutes % 60:02}:{tenths // 10:02}"
    return f"{minutes}:{tenths / 10:04.1f}"


def to_par(over_par: int) -> str:
    return f"{over_par:+}".replace("-", "−") if over_par else "par"

"""A list of deals. Each line holds numbers and ranges, and may end in a remark.

A number in a title or a remark is reported. If it might be a deal, the line is refused.
"""

import re
from array import array
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.engine.formats.numbers import GROUPED, LABEL, not_a_range, read_range

_BULLET = re.compile(r"\s*+(?:[-*•–]\s|([0-9]{1,6})[.)]\s++(?=[#0-9]|deal|game|ms |freec))", re.I)
_COMMENT = re.compile(r"(?:^|\s)#(?!\s*+[0-9]).*|(?:^|\s)#\s[^#]*?[^\W\d_].*")
_BETWEEN = r'(?:[\s,;&"\[\]]|\b(?:and|or)\b)*+'
_DIGITS = r"(?:[0-9]{1,3}(?:[.'’][0-9]{3})++|[0-9]++)"
# A comma separates deals, so it groups digits only after a word for one deal: "Game #11,000".
_DEAL = re.compile(
    rf"{_BETWEEN}(?P<deal>(?P<label>(?=(?:ms |freecell )*+(?:deal|game)[^s]){LABEL})(?:{GROUPED})"
    rf"|(?P<mark>{LABEL})?{_DIGITS}(?:\s*+[-–]\s*+{LABEL}?{_DIGITS})?)(?!\w|[-–./:][0-9])"
    r"(?P<aside>\s*+(?:\([^()]*+\)|\[[^\[\]]*+\]))?",
    re.IGNORECASE,
)
# After a deal, "# 1995" may be a comment.
_SPACED_HASH = re.compile(r"\s++#\s")
_NOTHING = re.compile(_BETWEEN + r"[.!]?\s*+")
_THOUSANDS = re.compile(r"(?<![0-9,])[0-9]{1,3}(?:[,\u00a0\u202f][0-9]{3})++(?![0-9]|,[0-9])")
# As in "617 - 3 tries", if the numbers are no range.
_DASHED_REMARK = re.compile(r"([0-9]{1,20})\s++[-–]\s++([0-9]{1,20})\s*+[^\W\d_]")
_REMARK = re.compile(r"[^\w,;]|[,;\s]*+[^\W\d_]")
_HEADING = re.compile(r"[^\W\d_][^\d:]*+:")
_TITLE = re.compile(r"\W*+(?:[^\W\d_]|[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]|\Z)")
_LISTED_NUMBER = re.compile(
    rf"(?:(?<![0-9])[,;&]\s*+|[,;]\s++|(?:\b(?:and|or)|\Ato)\s++|{LABEL})[0-9]", re.I
)
_LABELLED_NUMBER = re.compile(r"[^0-9]:\s*+[0-9]{1,20}+(?![-/.][0-9])")
_LETTER = re.compile(r"[^\W\d_]")
_DIGIT = re.compile(r"\d")
# A spreadsheet's error, such as #N/A or #REF!, looks like a comment.
_REPORTED = re.compile(r"\d|#[¡¿]?[A-Z]{1,9}[/!?]|#NV\b")


class Listed(NamedTuple):
    """What one line holds."""

    line: int
    deals: Sequence[range] = ()
    # Text with a number or an error in it that was taken as a title or a remark.
    skipped: str = ""
    fault: str = ""


class _Parts(NamedTuple):
    deals: list[range]
    asides: str
    remark: str
    # Words straight after a bare number, as in "617 hard", or the title "10 hard ones".
    unmarked: bool


def read_list(lines: Sequence[str]) -> Iterator[Listed]:
    begun = False
    plain_lines, unmarked, counted = 0, array("I"), array("I")
    for number, line in enumerate(lines, 1):
        comment = _COMMENT.search(line)
        text = (line[: comment.start()] if comment else line).strip()
        try:
            parts = _split(_without_bullet(text, len(lines)))
            _check_remark(parts, begun=begun)
        except ValueError as error:
            yield Listed(number, fault=str(error))
            continue
        prose = [parts.asides, parts.remark, comment[0] if comment else ""]
        skipped = " ".join(filter(_REPORTED.search, prose))
        yield Listed(number, parts.deals, skipped.strip())
        begun = begun or bool(parts.deals)
        if parts.unmarked:
            unmarked.append(number)
        elif parts.deals:
            plain_lines += 1
            if len(parts.deals) > 1 and parts.deals[0] == range(plain_lines, plain_lines + 1):
                counted.append(number)
    if len(counted) == plain_lines > 1:
        fault = "The first numbers count the lines. If they are not deals, put a dot after each."
        yield Listed(counted[0], fault=fault)
    for number in unmarked if plain_lines else ():
        advice = "Put a remark in brackets, or a # and a word before a title."
        fault = f"“{lines[number - 1].strip()[:40]}” could be a deal or a title. {advice}"
        yield Listed(number, fault=fault)


def read_deals(text: str) -> list[range]:
    """The deals of a line that must hold nothing else."""
    parts = _split(text.strip())
    if extra := parts.remark or parts.asides:
        raise ValueError(not_a_range(extra))
    return parts.deals


def _without_bullet(text: str, most_places: int) -> str:
    bullet = _BULLET.match(text)
    return text[bullet.end() :] if bullet and int(bullet[1] or 0) <= most_places else text


def _split(text: str) -> _Parts:
    heading = _HEADING.match(text)
    if heading and not _DEAL.match(text):
        listed = _take_deals(text[heading.end() :])
        # "Hard: 617, 1941" is a list, but "Total: 3" may not be.
        if len(listed.deals) > 1:
            return listed
    return _take_deals(text)


def _take_deals(text: str) -> _Parts:
    deals: list[range] = []
    asides, end, bare = [], 0, False
    grouped = {match.start() for match in _THOUSANDS.finditer(text)}
    while not (deals and _SPACED_HASH.match(text, end)) and (match := _DEAL.match(text, end)):
        written, end = match["deal"], match.end()
        if not match["label"] and not grouped.isdisjoint(range(*match.span("deal"))):
            raise ValueError(
                f"“{text[match.start('deal') :].split(' ')[0][:40]}” can be read two ways. "
                "Write each number as plain digits, and put a space between deals."
            )
        dash = _DASHED_REMARK.match(text, match.start("deal"))
        if dash and int(dash[1]) > int(dash[2]):
            written, end = dash[1], dash.end(1)
        deals.append(read_range(written))
        asides.append(match["aside"] or "")
        bare = not (match["label"] or match["mark"] or match["aside"])
    remark = "" if _NOTHING.fullmatch(text, end) else text[end:].strip()
    return _Parts(deals, "".join(asides), remark, bare and bool(_LETTER.match(remark)))


def _check_remark(parts: _Parts, *, begun: bool) -> None:
    """Refuse what follows a line's deals, or stands in their place, if it could hide one."""
    remark = parts.remark
    if parts.deals:
        is_prose = _REMARK.match(remark) and not (parts.unmarked and _count(parts.deals) > 1)
        unclear = parts.unmarked or not _LETTER.search(remark)
    else:
        is_heading = remark.endswith(":") or not any(map(str.isalnum, remark))
        is_prose = _TITLE.match(remark) and (is_heading or not begun)
        unclear = bool(_LABELLED_NUMBER.search(remark))
    if remark and not is_prose:
        raise ValueError(not_a_range(remark.lstrip(",; ")))
    if _LISTED_NUMBER.search(remark) or (unclear and _DIGIT.search(remark)):
        raise ValueError(
            f"“{remark[:40]}” could be a deal or a remark. "
            "Give each deal its own line, and put a remark in brackets or after a # and a word."
        )


def _count(deals: list[range]) -> int:
    return sum(map(len, deals))

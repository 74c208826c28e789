"""Reads the one kind of WebSocket frame that a move arrives in. Autobahn reads every other.

Its general parser would take a sixth of a move's time.
"""

_FINAL = _MASKED = 0x80
_FINAL_TEXT = 0x81
# Two bytes, then the mask. A longer frame has a longer header.
_HEADER = 6
# In place of a size, it says that the next two bytes hold the size.
_LONGER = 126


def split(data: bytes) -> tuple[list[bytes], bytes]:
    """The frames that begin the data and are each a whole message, and then whatever is left."""
    frames, start = [], 0
    while start + _HEADER <= len(data) and data[start] & _FINAL:
        size = data[start + 1] - _MASKED
        end = start + _HEADER + size
        if size == _LONGER:
            end = start + _HEADER + 2 + int.from_bytes(data[start + 2 : start + 4])
        if not 0 <= size <= _LONGER or end > len(data):
            break
        frames.append(data[start:end])
        start = end
    return frames, data[start:]


def ascii_text(frame: bytes) -> bytes | None:
    """The payload of a frame from `split`, if it is short text that needs no further check."""
    if frame[0] != _FINAL_TEXT or frame[1] == _MASKED + _LONGER:
        return None
    size = len(frame) - _HEADER
    mask = (frame[2:_HEADER] * (size // 4 + 1))[:size]
    payload = (int.from_bytes(frame[_HEADER:]) ^ int.from_bytes(mask)).to_bytes(size)
    return payload if payload.isascii() else None

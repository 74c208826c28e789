import logging
import re

# Share links, invitations and links sent by email are credentials.
_SECRET_PATH = re.compile(r"(/watch/|/invite/|/reset/key/|/confirm-email/|[?&]key=)[^/\s&]+")


class RedactingFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s [%(process)d] %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET_PATH.sub(r"\1…", super().format(record))

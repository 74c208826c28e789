class Refusal(Exception):
    """A request that changes nothing, with a code for programs and a reason for the player."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message

"""The exceptions that skua raises."""


class Error(ValueError):
    """Input or options that cannot be used. Its text shows every mistake that was found; the attributes are about the first.

    `line` and `column` count from 1, and are 0 if the mistake is in no file. `cause` is the message without its place.
    """

    def __init__(self, text: str, file: str = "", line: int = 0, column: int = 0, cause: str = "") -> None:
        super().__init__(text)
        self.file = file
        self.line = line
        self.column = column
        self.cause = cause or text


class LimitReached(RuntimeError):
    """A limit has ended a call other than `solve`, which returns a status. `status` is 'timeout' or 'memory'."""

    def __init__(self, text: str, status: str = "") -> None:
        super().__init__(text)
        self.status = status

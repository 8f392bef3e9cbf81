"""What can become of a URL. Each one that a crawl meets has exactly one outcome."""

from enum import StrEnum


class Outcome(StrEnum):
    STORED = "stored"
    WAITING = "waiting"

    # From the link alone
    NOT_HTTP = "not-http"
    BAD_ADDRESS = "bad-address"
    OTHER_HOST = "other-host"
    TOO_DEEP = "too-deep"
    TOO_MANY_REDIRECTS = "too-many-redirects"
    FILE_SUFFIX = "file-suffix"
    NOFOLLOW = "nofollow"

    # From the site's wishes
    ROBOTS_TXT = "robots-txt"
    ROBOTS_TXT_UNREAD = "robots-txt-unread"
    NOINDEX = "noindex"
    LONG_WAIT = "long-wait"

    # From the reply
    REDIRECT = "redirect"
    HTTP_ERROR = "http-error"
    SERVER_ERROR = "server-error"
    TIMEOUT = "timeout"
    NETWORK_ERROR = "network-error"
    TOO_LARGE = "too-large"
    MEDIA_TYPE = "media-type"
    LANGUAGE = "language"
    UNREADABLE = "unreadable"
    DUPLICATE = "duplicate"


REOPENED = {
    Outcome.SERVER_ERROR,
    Outcome.TIMEOUT,
    Outcome.NETWORK_ERROR,
    Outcome.WAITING,
    Outcome.ROBOTS_TXT_UNREAD,
    Outcome.LONG_WAIT,
    Outcome.OTHER_HOST,
    Outcome.TOO_DEEP,
    Outcome.FILE_SUFFIX,
    Outcome.TOO_LARGE,
}
"""A resumed crawl judges these anew, since the site or the options may have changed."""


class SkipError(Exception):
    """A URL gives nothing to store."""

    def __init__(self, outcome: Outcome, detail: str = "") -> None:
        super().__init__(outcome, detail)
        self.outcome = outcome
        self.detail = detail

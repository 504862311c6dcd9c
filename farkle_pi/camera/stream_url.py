"""Takes a camera's URL apart as its owner meant it, whatever signs its password holds."""

import re
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

_HOST = r"(?P<host>(?:[\w.-]+|\[[0-9A-Fa-f:.]+\])(?::\d{1,5})?)"
# The first that fits holds. Only a password with a sign that ends a host needs the last.
_FORMS = [
    re.compile(rf"(?:(?P<login>[^/?#]*)@)?{_HOST}(?P<rest>/.*)?"),
    re.compile(rf"(?:(?P<login>[^/?#]*)@)?{_HOST}(?P<rest>[?#][^@]*)"),
    re.compile(rf"(?P<login>.*?)@{_HOST}(?P<rest>/.*|[?#][^@]*)?"),
]
_TRUST = re.compile(r"#trust=([0-9a-f]*)$", re.IGNORECASE)


@dataclass(frozen=True)
class StreamUrl:
    """A URL's parts. Cameras also take passwords in the path and the query."""

    scheme: str
    host: str  # with its port
    user: str = field(repr=False)
    password: str = field(repr=False)
    rest: str = field(repr=False)
    trusted: str  # The fingerprint of a certificate that the owner vouches for, or "".

    @classmethod
    def parse(cls, url: str) -> "StreamUrl | None":
        """The parts, or None if it names no host."""
        trust = _TRUST.search(url)
        scheme, _, after = _TRUST.sub("", url).partition("://")
        parts = next(filter(None, (form.fullmatch(after) for form in _FORMS)), None)
        if not parts:
            return None
        user, _, password = (parts["login"] or "").partition(":")
        rest = parts["rest"] or ""
        if "?" not in rest:  # In a query, a # is part of a password.
            rest = rest.partition("#")[0]
        rest = quote(rest, safe="%/?&=@:;,+$!*'()[]")
        trusted = trust[1].lower() if trust else ""
        return cls(scheme, parts["host"], unquote(user), unquote(password), rest, trusted)

    @property
    def host_is_certain(self) -> bool:
        """If it is not, what was taken for the host may be part of a password."""
        return "@" not in self.rest

    @property
    def without_login(self) -> str:
        """The URL to ask for."""
        return f"{self.scheme}://{self.host}{self.rest}"

    @property
    def with_login(self) -> str:
        """The whole URL, in its standard form."""
        login = f"{quote(self.user, safe='')}:{quote(self.password, safe='')}@"
        return (
            f"{self.scheme}://{login if self.user or self.password else ''}{self.host}{self.rest}"
        )

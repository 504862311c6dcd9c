"""The route that gives the pages a language: its catalogue, its plurals and its lists."""

import gettext
from collections.abc import Callable
from functools import cache

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from farkle_pi.support.language import ENGLISH, LOCALES, codes, first_known, system_language
from farkle_pi.web.replies import as_json

COUNTS_LISTED = 200  # Any larger count has the plural of one from 100 to 199.


def words_route(setting: Callable[[], str] = str) -> Route:
    """It needs no pairing, since the form that pairs a phone is translated too.

    Args:
        setting: Gives the setting `language`, which is empty until the table has one.
    """

    def words(request: Request) -> Response:
        code = request.query_params.get("language") or setting() or _before_any_is_set(request)
        if code not in codes():
            raise HTTPException(404, f"language must be one of {', '.join(codes())}")
        return as_json({"code": code} if code == ENGLISH else _for_the_page(code))

    return Route("/api/words", words)


def _before_any_is_set(request: Request) -> str:
    """The language that the table will have once this browser has paired."""
    if (system := system_language()) and system != ENGLISH:
        return system
    return first_known(request.headers.get("accept-language", "").split(",")) or ENGLISH


@cache
def _for_the_page(code: str) -> dict[str, object]:
    from babel import Locale
    from babel.messages.pofile import read_po

    with (LOCALES / f"{code}.po").open("rb") as file:
        catalogue = read_po(file, locale=code)
    messages = {}
    for message in catalogue:
        english = message.id if isinstance(message.id, str) else message.id[0]
        forms = [message.string] if isinstance(message.string, str) else message.string
        if english and forms and all(forms) and not message.fuzzy:
            messages[f"{message.context}\x04{english}" if message.context else english] = forms
    form_for = gettext.c2py(catalogue.plural_expr)
    lists = Locale.parse(code).list_patterns
    return {
        "code": code,
        "messages": messages,
        "plurals": [form_for(count) for count in range(COUNTS_LISTED)],
        "lists": {style: dict(lists[style]) for style in ("standard", "or")},
    }

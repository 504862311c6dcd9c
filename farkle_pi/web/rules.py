"""The routes behind "Find our rules" and the rules card. Neither changes anything on the box."""

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from farkle_pi.events import actions
from farkle_pi.events.orders import decoded
from farkle_pi.game import rules_card
from farkle_pi.game.rule_editing import labelled_errors
from farkle_pi.game.rules import Rules, requested
from farkle_pi.game.rules_finder import next_step
from farkle_pi.web.access import admitted
from farkle_pi.web.context import WebContext
from farkle_pi.web.replies import as_json


class _Answers(Struct):
    """For each question so far, the index of the choice that was made."""

    answers: tuple[int, ...]


class RulesRoutes:
    """The routes that find a family's rules, and that word any rules as a card."""

    def __init__(self, context: WebContext) -> None:
        self._context = context

    def routes(self) -> list[Route]:
        """The routes, for the server to mount."""
        return [
            Route("/api/rules/find", self._find, methods=["POST"]),
            Route("/api/rules/card", self._card, methods=["POST"]),
        ]

    async def _find(self, request: Request) -> Response:
        admitted(request, self._context.phones, to_play=True)
        return as_json(next_step(decoded(await request.body(), _Answers).answers))

    async def _card(self, request: Request) -> Response:
        admitted(request, self._context.phones)
        values = decoded(await request.body(), actions.NewRules).values
        with labelled_errors():
            rules = requested(Rules.load(), dict(values))
        return as_json(
            {
                "rules": rules,
                "rows": list(rules_card.rows(rules)),
                "lines": list(rules_card.lines(rules)),
                "conditions": list(rules_card.conditions(rules)),
            }
        )

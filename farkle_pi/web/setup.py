"""The routes behind Set up: the settings, the rule sets, and a check of draft rules."""

from msgspec import structs
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from farkle_pi.events import actions
from farkle_pi.events.orders import decoded
from farkle_pi.game.rule_editing import RuleKey, labelled_errors, rule_editing
from farkle_pi.game.rules import Rules, presets, requested
from farkle_pi.game.rules_card import conditions, label_of
from farkle_pi.support.errors import RulesError
from farkle_pi.support.language import own_names
from farkle_pi.web.access import admitted
from farkle_pi.web.context import WebContext
from farkle_pi.web.replies import as_json

SETTINGS_SHOWN = (
    *("volume", "voice", "voice_form", "voice_speed", "language"),
    *("hints", "confirm", "outline", "names", "roll_off", "best_of"),
)


def _for_the_editor(key: RuleKey) -> dict[str, object]:
    return {**structs.asdict(key), "offered_labels": [label_of(value) for value in key.offered]}


def _worded(rules: Rules) -> dict[str, object]:
    return {"rules": rules, "conditions": list(conditions(rules))}


class SetupRoutes:
    """The routes that the forms in Set up read from. Neither changes anything."""

    def __init__(self, context: WebContext) -> None:
        self._context = context

    def routes(self) -> list[Route]:
        """The routes, for the server to mount."""
        return [
            Route("/api/setup", self._setup),
            Route("/api/setup/rules", self._check_rules, methods=["POST"]),
        ]

    def _setup(self, request: Request) -> Response:
        admitted(request, self._context.phones, to_play=True)
        store = self._context.settings_store
        next_rules = store.next_rules()
        return as_json(
            {
                "settings": {key: getattr(store.current, key) for key in SETTINGS_SHOWN},
                "rule_sets": store.rule_sets(),
                "next_rules": next_rules and _worded(next_rules),
                "languages": list(own_names().items()),
                "presets": presets(),
                "keys": {key.name: _for_the_editor(key) for key in rule_editing()},
            }
        )

    async def _check_rules(self, request: Request) -> Response:
        admitted(request, self._context.phones, to_play=True)
        values = decoded(await request.body(), actions.NewRules).values
        with labelled_errors():
            rules = requested(Rules.load(), dict(values))
            self._refuse_new_notices(rules)
        return as_json(_worded(rules))

    def _refuse_new_notices(self, draft: Rules) -> None:
        """A key that can never apply is put up with only where it comes from stored rules."""
        if not draft.notices:
            return
        stored = list(self._context.settings_store.rule_sets().values())
        if self._context.feed.latest:
            stored.append(self._context.feed.latest.view.board.rules)
        if all((rules.name, rules.notices) != (draft.name, draft.notices) for rules in stored):
            raise RulesError(draft.notices[0])

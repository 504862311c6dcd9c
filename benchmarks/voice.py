"""How long the voice takes over a whole game, in each form and language, rendered by espeak-ng."""

import subprocess
from collections import defaultdict
from random import Random
from statistics import median

from farkle_pi.box.sound import voice
from farkle_pi.box.sound.narrator import Narrator
from farkle_pi.box.sound.pronouncing import as_ssml
from farkle_pi.events import actions
from farkle_pi.events.action import Action
from farkle_pi.events.events import Command
from farkle_pi.game.box_dice import fair_throw
from farkle_pi.game.game import Game
from farkle_pi.recording.picture_cache import PictureCache
from farkle_pi.recording.recorder import Recorder
from farkle_pi.store.journal import Journal
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.support.language import codes
from farkle_pi.table.table import Table

BYTES_A_SECOND = 2 * 22_050
WAV_HEADER = 44
BANKS_AT = 350


def _seconds(words: str, language: str) -> float:
    ssml = as_ssml(words, language).encode()
    ran = subprocess.run(
        [*voice.command(1), "--stdout"], input=ssml, capture_output=True, check=True
    )
    return (len(ran.stdout) - WAV_HEADER) / BYTES_A_SECOND


def _next_action(game: Game, rng: Random) -> Action:
    if not game.dice:
        return actions.Dice(fair_throw(rng, game, game.rules.dice))
    keep = game.legal_keeps[0]
    if game.bank_worth(keep) >= BANKS_AT and not game.why_not_bank(keep):
        return actions.Bank()
    return actions.Dice(fair_throw(rng, game, game.dice_after(keep)))


def _times(form: str, language: str) -> dict[type, list[float]]:
    settings = SettingsStore()
    settings.change(language=language)
    game = Game.start(["Ann", "Bob", "Charlotte", "Dave"])
    table, narrator = Table(game, Journal(), Recorder(None, PictureCache()), settings), Narrator()
    narrator.said(table.view(0), [], form)
    rng, now = Random(1), 0.0
    times = defaultdict(list)
    while table.game.turn:
        now += 5
        action = _next_action(table.game, rng)
        announcements = table.handle(Command(now, action)).announcements
        words = narrator.said(table.view(now), announcements, form).words
        times[type(action)].append(_seconds(words, language))
    return times


def main() -> None:
    """Print the median and the longest seconds for a throw and for a bank."""
    print("form   language  throw: median  longest   bank: median  longest   game, minutes")
    for form in ("caller", "full"):
        for language in codes():
            times = _times(form, language)
            throws, banks = times[actions.Dice], times[actions.Bank]
            print(
                f"{form:7}{language:9}{median(throws):14.1f}{max(throws):9.1f}"
                f"{median(banks):15.1f}{max(banks):9.1f}{sum(throws + banks) / 60:16.1f}"
            )


if __name__ == "__main__":
    main()

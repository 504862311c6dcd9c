"""A long history is read in the background, before anybody asks for it."""

from farkle_pi.game.game import Game
from farkle_pi.history import cache_worker as history_cache
from farkle_pi.history.digests import CACHE_FILE
from farkle_pi.history.records import History
from farkle_pi.store.archive import Archive
from tests.web.browser import bare_box, until
from tools.saved_games import store_copies


def test_the_records_need_no_game_to_be_read_once_the_box_has_been_on(tmp_path, monkeypatch):
    game = Game.start(["Ann", "Bob"]).throw([2, 2, 3, 3, 4, 6])
    store_copies(tmp_path, game, history_cache.MANY_UNREAD)
    opened_earlier = History(tmp_path)
    monkeypatch.setattr(history_cache, "WAIT_FIRST", 0)
    with bare_box(tmp_path):
        until((tmp_path / CACHE_FILE).exists)
    monkeypatch.delattr(Archive, "load")
    _, records = opened_earlier.games_and_records(before=1)
    assert records.players[0].farkles == history_cache.MANY_UNREAD

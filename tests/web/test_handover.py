from starlette.testclient import TestClient

from farkle_pi.web.access import COOKIE
from farkle_pi.web.handover import TICKET_LASTS, HandoverRoutes
from farkle_pi.web.phones import Phone, Phones
from farkle_pi.web.server import guarded


def test_a_ticket_gives_one_browser_the_same_pairing_while_both_last(tmp_path):
    phones, now = Phones(tmp_path), 0
    app = guarded(HandoverRoutes(phones, lambda: now).routes(), "box")
    token = phones.remember(None, Phone(watch_only=True))

    def browser(**cookies):
        return TestClient(app, "http://box", cookies=cookies, client=("192.168.1.7", 1))

    def ticket():
        return browser(**{COOKIE: token}).post("/api/ticket").json()

    def redeemed(given):
        return browser().post("/api/ticket/redeem", json=given).cookies.get(COOKIE)

    assert browser().post("/api/ticket").status_code == 401
    first = ticket()
    assert [redeemed(first), redeemed(first), redeemed({"ticket": ""})] == [token, None, None]
    old = ticket()
    now += TICKET_LASTS
    assert redeemed(old) is None
    forgotten = ticket()
    phones.forget_all()
    assert redeemed(forgotten) is None

import pytest
from ifaddr import IP, Adapter

from farkle_pi.web import address
from farkle_pi.web.address import home_addresses, other_links

WI_FI = ("{B2}", "Intel(R) Wi-Fi 6 AX201", "192.168.1.20", 24)
UNPLUGGED = "10.0.0.7"


@pytest.fixture
def having(monkeypatch):
    def install(*adapters):
        listed = [Adapter(name, told, [IP(ip, bits, told)]) for name, told, ip, bits in adapters]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: listed)
        monkeypatch.setattr(address, "_is_live", lambda ip: ip != UNPLUGGED)

    return install


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (WI_FI, ("{A1}", "Hyper-V Virtual Ethernet Adapter", "172.20.0.1", 20)),
        (WI_FI, ("{A1}", "Microsoft Wi-Fi Direct Virtual Adapter", "192.168.0.1", 24)),
        (WI_FI, ("{A1}", "Some Firm's Adapter", "10.8.0.2", 24)),
        (("en0", "en0", "10.0.1.5", 24), ("utun3", "utun3", "10.0.0.2", 24)),
        (("wlp2s0", "wlp2s0", "172.20.10.2", 28), ("eth0", "eth0", "192.168.0.2", 24)),
        (("{C3}", "Realtek GbE", "10.1.1.5", 24), ("{B2}", "Wireless-AC 9560", UNPLUGGED, 24)),
        (("eth0", "eth0", "10.1.1.5", 24), ("ppp0", "ppp0", "10.0.0.9", 32)),
    ],
)
def test_the_likeliest_address_comes_first(having, right, wrong):
    having(wrong, right, ("lo", "lo", "127.0.0.1", 8), ("en5", "en5", "169.254.3.4", 16))
    assert home_addresses() == [right[2], wrong[2]]


def test_the_others_are_offered_only_if_the_page_listens_on_them(having):
    having(WI_FI, ("eth0", "eth0", "10.1.1.5", 24))
    link = "http://192.168.1.20:8080/camera#123456"
    assert other_links(link, "http://127.0.0.1:8080/") == ["http://10.1.1.5:8080/camera#123456"]
    assert other_links(link, "http://192.168.1.20:8080/") == []

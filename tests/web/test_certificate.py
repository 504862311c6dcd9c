"""The certificate is one that phones accept, and it changes as seldom as it can."""

import stat
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509

from farkle_pi.web.certificate import certificate_for

NOW = datetime(2027, 1, 1, tzinfo=UTC)
HOME = "192.168.1.20"


def test_it_meets_apple_s_demands_and_only_its_owner_can_read_the_key(tmp_path):
    path = certificate_for(HOME, tmp_path, NOW)
    made = x509.load_pem_x509_certificate(path.read_bytes())
    names = made.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    uses = made.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert x509.IPAddress(ip_address(HOME)) in names
    assert x509.ExtendedKeyUsageOID.SERVER_AUTH in uses
    assert made.signature_hash_algorithm.name == "sha256"
    assert made.not_valid_after_utc - made.not_valid_before_utc <= timedelta(days=825)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("address", "days_later", "is_kept"),
    [
        (HOME, 700, True),
        ("10.42.0.1", 0, True),
        ("10.0.0.7", 0, False),
        (HOME, 900, False),
        (HOME, -30, False),
    ],
)
def test_it_is_kept_while_it_serves(tmp_path, address, days_later, is_kept):
    first = certificate_for(HOME, tmp_path, NOW).read_bytes()
    second = certificate_for(address, tmp_path, NOW + timedelta(days=days_later)).read_bytes()
    assert (second == first) is is_kept


def test_a_damaged_one_is_replaced(tmp_path):
    path = certificate_for(HOME, tmp_path, NOW)
    path.write_bytes(path.read_bytes()[60:])
    assert b"BEGIN PRIVATE KEY" in certificate_for(HOME, tmp_path, NOW).read_bytes()

"""The camera page's certificate. Browsers give their camera only to a page that comes over TLS.

The box signs it itself, so a phone warns about it at first, and Chrome again each week. It is
saved, because each new certificate brings the warning back.
"""

import logging
import socket
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from farkle_pi.store.folders import writing
from farkle_pi.web.address import home_addresses

CERTIFICATE_FILE = "camera-page.pem"  # It holds the key too.
LASTS = timedelta(days=800)  # Apple refuses more than 825.
HOTSPOT_ADDRESS = "10.42.0.1"  # A box can start its own network during play.
CLOCKS_DIFFER_BY = timedelta(days=1)

log = logging.getLogger(__name__)


def certificate_for(address: str, folder: Path, now: datetime | None = None) -> Path:
    """The file with a key and a certificate for this address. It is made anew if need be.

    Raises:
        StorageError: A new one is needed, and cannot be saved.
    """
    path = folder / CERTIFICATE_FILE
    now = now or datetime.now(UTC)
    if not path.exists() or not _still_serves(path, address, now):
        with writing(path, mode=0o600) as draft:
            draft.write_bytes(_key_and_certificate(address, now))
    return path


def _still_serves(path: Path, address: str, now: datetime) -> bool:
    try:
        saved = path.read_bytes()
        serialization.load_pem_private_key(saved, password=None)
        certificate = x509.load_pem_x509_certificate(saved)
        names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName)
    except (OSError, ValueError, x509.ExtensionNotFound):
        log.warning("The camera page's certificate is damaged, so a new one is made", exc_info=True)
        return False
    in_date = certificate.not_valid_before_utc <= now < certificate.not_valid_after_utc
    return in_date and x509.IPAddress(ip_address(address)) in names.value


def _key_and_certificate(address: str, now: datetime) -> bytes:
    names: list[x509.GeneralName] = [x509.DNSName("localhost")]
    addresses = sorted({address, HOTSPOT_ADDRESS, *home_addresses()})
    names += [x509.IPAddress(ip_address(each)) for each in addresses]
    host_name = socket.gethostname().partition(".")[0]
    if host_name and host_name.isascii():
        names.append(x509.DNSName(f"{host_name.lower()}.local"))
    key = ec.generate_private_key(ec.SECP256R1())
    owner = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Farkle Pi")])
    certificate = (
        x509.CertificateBuilder()
        .subject_name(owner)
        .issuer_name(owner)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - CLOCKS_DIFFER_BY)
        .not_valid_after(now + LASTS)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    key_text = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return key_text + certificate.public_bytes(pem)

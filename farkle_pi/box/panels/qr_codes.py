"""QR codes for a phone's camera. segno is loaded on first use."""

from PIL import Image, ImageOps

from farkle_pi.view.screens import Pairing, WifiCode


def qr_code(screen: Pairing | WifiCode, side: int, least_margin: int) -> Image.Image:
    """The screen's code, dark on a light square of `side` pixels. The margin is in modules."""
    import segno.helpers

    if isinstance(screen, Pairing):
        text = f"{screen.address}#{screen.pin}"
    else:
        text = segno.helpers.make_wifi_data(screen.network, screen.password, "WPA")
    rows = list(segno.make_qr(text, error="l").matrix_iter(border=0))
    count = len(rows)
    shades = bytes(0 if dark else 255 for row in rows for dark in row)
    inner = count * max(1, side // (count + 2 * least_margin))
    modules = Image.frombytes("L", (count, count), shades)
    code = modules.resize((inner, inner), Image.Resampling.NEAREST)
    before = (side - inner) // 2
    after = side - inner - before
    return ImageOps.expand(code, (before, before, after, after), 255)

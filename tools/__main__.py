"""`python -m tools` writes the fixture game, and the manual's pictures and tables."""

import re
from pathlib import Path

from farkle_pi.vision.annotate import annotated
from farkle_pi.vision.pictures import open_picture, to_jpeg
from farkle_pi.vision.reader import Reader
from tools import fixtures, screens, tables, wiring

ROOT = Path(__file__).parents[1]
GAME, PICTURES = ROOT / "fixtures/images/game", ROOT / "docs/pictures"

fixtures.write_game(GAME)
first = open_picture(GAME / "01.jpg")
(PICTURES / "read.jpg").write_bytes(to_jpeg(annotated(first, Reader().read(first))))
screens.write(PICTURES)
wiring.write()
for page, table in tables.by_page():
    path, titles = ROOT / "docs" / page, re.escape(table.partition("\n")[0])
    text = re.sub(rf"{titles}\n(\|.*\n)*", table + "\n", path.read_text("utf-8"), count=1)
    path.write_text(text, "utf-8")

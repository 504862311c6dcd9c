"""Brings each language's catalogue up to date with the marked text. An argument adds a language."""

import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from farkle_pi.support.language import LOCALES

MARKERS = {"_": None, "plural": (1, 2), "meaning": ((1, "c"), 2)}
SOURCES = [("**.py", "python"), ("**.js", "javascript")]


def marked_text() -> Catalog:
    """Every marked sentence of the package and the page, with the files that it is in."""
    template = Catalog(project="Farkle Pi", fuzzy=False)
    found = extract_from_dir(
        LOCALES.parent,
        SOURCES,
        {"**.js": {"parse_template_string": True}},
        MARKERS,
        comment_tags=["Translators:"],
    )
    for file, _line, text, comments, context in found:
        message = template.add(text, None, [(file, 0)], auto_comments=comments, context=context)
        message.flags.clear()  # Babel takes a percentage for a format of its own.
    return template


def read_catalogue(path: Path) -> Catalog:
    """One language's catalogue."""
    with path.open("rb") as file:
        return read_po(file, locale=path.stem)


def main() -> None:
    """Rewrite every catalogue, keeping the translations of text that is still there."""
    template = marked_text()
    for path in {*LOCALES.glob("*.po"), *(LOCALES / f"{code}.po" for code in sys.argv[1:])}:
        catalogue = read_catalogue(path) if path.exists() else Catalog(path.stem, fuzzy=False)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    main()

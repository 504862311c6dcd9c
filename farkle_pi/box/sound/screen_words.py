"""Reads out the screens that are not play: lists, questions, codes and notices."""

import re

from farkle_pi.box.sound.full_form import of_dice
from farkle_pi.support.words import _, joined
from farkle_pi.view.screens import Aiming, Banner, Listing, Pairing, Screen, WifiCode


def of_screen(screen: Screen, before: Screen | None, with_buttons: bool) -> list[str]:
    """What is new on a screen. `with_buttons` also says how to work a list that has opened."""
    match screen:
        case Listing():
            return _of_listing(screen, before, with_buttons)
        case Banner(headline, text):
            return [headline, text]
        case Pairing(address, pin):
            return [
                _("On the phone, go to {address}", address=address),
                _("The PIN is {pin}", pin=" ".join(pin)),
            ]
        case WifiCode(network, password):
            return [
                _("Join the Wi-Fi called {network}", network=network),
                _("The password is {password}", password=" ".join(password)),
            ]
        case Aiming():
            return [_("The panel shows the camera's view"), _("Any button goes back")]
    return []


def _of_listing(listing: Listing, before: Screen | None, with_buttons: bool) -> list[str]:
    item = listing.items[listing.index]
    number = _("{number} of {all}", number=listing.index + 1, all=len(listing.items))
    place = joined(", ", [item, listing.detail, number])
    dice = "" if re.fullmatch(r"([1-6]r? ?)+", item) else of_dice(listing.dice)
    if isinstance(before, Listing) and (before.title, before.items) == (
        listing.title,
        listing.items,
    ):
        return ["" if before.dice == listing.dice else dice, place]
    words = [listing.title, *listing.items] if listing.report else [listing.title, dice, place]
    if with_buttons and not isinstance(before, Listing):
        how = _("NEXT goes down, ROLL chooses, UNDO goes back")
        words.append(_("UNDO goes back") if listing.report else how)
    return words

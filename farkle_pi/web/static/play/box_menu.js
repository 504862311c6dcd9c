// A remote control for the box's own menu, for what the page has no button for, such as Shut down.

import { box, isOnline, until } from "../shared/box.js";
import { button } from "../shared/controls.js";
import { openDialog } from "../shared/dialog.js";
import { make } from "../shared/dom.js";
import { play } from "../shared/orders.js";
import { _, titled } from "../shared/words.js";

/** @import { Screen } from "../types.js" */

const DEEPEST_MENU = 8;

/** @param {Screen} screen */
export const isMenu = (screen) => screen.screen === "listing" && !screen.asking;

const menuIsOpen = () => Boolean(box.state && isMenu(box.state.screen));
const openMenu = () => play({ do: "tap", button: "UNDO", held: true });
const goBack = () => play({ do: "tap", button: "UNDO" });

/** Bots wait while a menu is open, so leave none behind. */
async function closeMenus() {
  for (let depth = 0; depth < DEEPEST_MENU && menuIsOpen() && isOnline(); depth++) {
    const before = box.state;
    if (await goBack()) await until(() => box.state !== before);
  }
}

/** @param {Screen} screen */
function mirrored(screen) {
  if (!isMenu(screen)) {
    const { headline, text } = screen;
    const words = headline && text ? titled(headline, text) : headline || text;
    return [words && make("p", {}, words), button(_("Open the menu"), openMenu)];
  }
  const details = screen.details || [];
  const items = (screen.items || []).map((item, index) =>
    button([item, details[index] && make("small", {}, ` ${details[index]}`)], () =>
      play({ do: "choose", index }),
    ),
  );
  return [
    make("h3", {}, screen.title),
    make("div", { class: "menu" }, items),
    button(_("Back"), goBack, { class: "quiet" }),
  ];
}

/** Open the box's menu, and show it on this device too. */
export function openBoxMenu() {
  if (!menuIsOpen()) openMenu();
  openDialog({
    title: _("The box's menu"),
    content: () => [...(box.state ? mirrored(box.state.screen) : [])],
    onClose: closeMenus,
  });
}

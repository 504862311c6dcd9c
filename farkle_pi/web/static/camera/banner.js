// The line under the top bar that says that the camera gives no pictures, and offers ways out.

import { isOnline, isTable } from "../shared/box.js";
import { button } from "../shared/controls.js";
import { make } from "../shared/dom.js";
import { _, capitalised } from "../shared/words.js";
import { isFilming } from "./viewfinder.js";
import { playWithoutCamera, whichCamera } from "./which.js";

export const useThisPhone = () =>
  make("a", { class: "button", href: "/camera" }, _("Use this phone"));

/** The banner's content. The phone that films has its viewfinder to say it. */
export function cameraBanner() {
  const camera = whichCamera();
  if (!isOnline() || !camera || !camera.fault || isFilming()) return [];
  return [
    make("p", { role: "status" }, capitalised(camera.fault)),
    isTable() && camera.needs_a_phone && !camera.link && useThisPhone(),
    isTable() &&
      button(_("No camera"), playWithoutCamera, { "aria-label": _("Play with no camera") }),
  ];
}

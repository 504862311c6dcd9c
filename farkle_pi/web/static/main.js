// Starts the page. At /camera it is the same page, with a viewfinder.

import { startCamera } from "./camera/start.js";
import { pairFromAddress } from "./shared/pairing.js";
import { guardTaps } from "./shared/taps.js";
import { startViews } from "./views.js";

guardTaps();
if (location.pathname === "/camera") startCamera(startViews);
else pairFromAddress().then(startViews);

// Runs in the page, before its own scripts. It finds the page's views, dialogs and controls by
// their structure and never by their words, so it works in any language.

window.explorer = (() => {
  const CONTROLS = "button, a[href], summary, select, input";
  // The doctor is slow, so this stands in for it.
  const RESULT = { check: "buzzer", verdict: "failed", found: "No picture", advice: "Plug it in" };
  const DEEPEST = 3; // taps from a view
  const CHANGES_THE_GAME = /^\/api\/(order$|photo|tray|seat|history\/merge|camera|lessons)/;

  // The page's clock stands still until a test moves it, so a busy machine changes nothing.
  let now = 0;
  performance.now = () => now;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
  function pass(milliseconds) {
    now += milliseconds;
    document.dispatchEvent(new Event("scroll"));
  }

  // Whatever leaves the page is noted.
  const done = [];
  const requests = new Set();
  const realFetch = window.fetch;
  let [refusesOrders, mayBeBehind] = [false, false];
  window.fetch = (address, options = {}) => {
    const isOrder = options.method === "POST" && CHANGES_THE_GAME.test(address);
    if (isOrder) done.push(`${address} ${options.body}`);
    if (address === "/api/doctor") return Promise.resolve(Response.json({ results: [RESULT] }));
    if (isOrder && refusesOrders)
      return Promise.resolve(Response.json({ error: "" }, { status: 409 }));
    mayBeBehind ||= isOrder;
    const request = realFetch(address, options).then(async (reply) => {
      const text = await reply.text();
      return { ok: reply.ok, status: reply.status, headers: reply.headers, text: () => text };
    });
    requests.add(request);
    return request.finally(() => requests.delete(request));
  };
  window.open = () => done.push("open");
  window.print = () => done.push("print");
  addEventListener("click", (event) => {
    if (!event.target.closest("a:not([href^='#']), [type=file]")) return;
    event.preventDefault();
    done.push("leave");
  });

  // A state reaches the page only while a test waits for it, so it draws no scene that is half set.
  let deliver = null;
  Object.defineProperty(EventSource.prototype, "onmessage", {
    set(receive) {
      this.addEventListener("message", (event) => (deliver = () => receive(event)));
    },
  });

  // Painting takes most of a browser's time, and neither layout nor taps need it.
  const unpainted = new CSSStyleSheet();
  unpainted.replaceSync("html, dialog, ::backdrop { opacity: 0 !important }");
  document.adoptedStyleSheets = [unpainted];

  const nextTask = () => new Promise((wake) => setTimeout(wake));
  const hasClosingDialog = () => document.querySelector("dialog:not([open])");
  // A picture moves the controls as it arrives, which makes them ignore taps for a moment.
  const isLoadingPicture = () =>
    [...document.querySelectorAll(".picture img")].some((image) => !image.complete);
  let hashSeen = location.hash;
  addEventListener("hashchange", () => (hashSeen = location.hash));

  const page = () => import("/shared/box.js");
  const pause = () => new Promise((wake) => setTimeout(wake, 10));

  /** Wait until the page has nothing more to do, and shows what its orders did. */
  async function settle() {
    const { box } = await page();
    for (;;) {
      await Promise.allSettled(requests);
      const latest = mayBeBehind && (await (await realFetch("/api/state")).json());
      deliver?.();
      deliver = null;
      await nextTask();
      const isBehind = latest && JSON.stringify(latest) !== JSON.stringify(box.state);
      const isBusy =
        requests.size || hasClosingDialog() || isLoadingPicture() || hashSeen !== location.hash;
      if (box.link === "online" && !isBehind && !isBusy) break;
      await pause();
    }
    mayBeBehind = false;
  }

  /** Wait until the page shows what a test has done to the game. */
  function catchUp() {
    mayBeBehind = true;
    return settle();
  }

  const viewNow = () => location.hash || "#play";
  const dialogs = () => [...document.querySelectorAll("dialog[open]")];
  const topmost = () => dialogs().pop() || document.body;
  const all = (selector) => [...topmost().querySelectorAll(selector)];
  const isShown = (element) => element.checkVisibility() && !element.closest(".unseen");
  const labelOf = (control) =>
    control.ariaLabel || control.textContent || control.closest("label")?.textContent || "";

  function selectorOf(element) {
    if (element === topmost()) return ":scope";
    const place = [...element.parentNode.children].indexOf(element) + 1;
    return `${selectorOf(element.parentNode)} > :nth-child(${place})`;
  }

  /** What tells one view, dialog or step of a dialog from another. */
  function place() {
    const dialog = dialogs().pop();
    const steps = [...(dialog?.lastElementChild.querySelectorAll("div[data-key]") ?? [])];
    const name = dialog ? `dialog ${dialog.ariaLabel}` : viewNow();
    return [
      name.replace(/\d+/g, "N"),
      ...steps.map((step) => step.dataset.key),
      all("details[open]").length > 0 && "opened",
    ]
      .filter(Boolean)
      .join(" > ");
  }

  /** Controls are of one kind if they differ only by their row in a list, or by a number. */
  function kindOf(control) {
    if (control.type === "checkbox") return "switch";
    const row = control.closest("li, td, div.setting");
    if (!row) return labelOf(control).replace(/\d+/g, "");
    return `${row.parentNode.className} ${[...row.querySelectorAll(CONTROLS)].indexOf(control)}`;
  }

  /** One of each kind of control that does something when it is tapped. A keypad's keys repeat. */
  function controls() {
    const found = all("button:not([aria-disabled]), a[href], summary, [type=checkbox]").filter(
      (control) => isShown(control) && !control.hasAttribute("data-repeats"),
    );
    const kinds = found.map(kindOf);
    return found
      .filter((_, at) => kinds.indexOf(kinds[at]) === at)
      .map((control) => ({
        selector: selectorOf(control),
        label: labelOf(control),
        // These parts are the same in every place that has them.
        kind: `${control.closest("nav, .tools, .rule-keys")?.tagName ?? place()} ${kindOf(control)}`,
        followsTheGame: Boolean(control.closest(".stage, .large")),
      }));
  }

  /** The way to this place, which was reached by tapping a control at the end of `path`. */
  const pathAfter = (path, selector) => (viewNow() === path[0] ? [...path, selector] : [viewNow()]);

  /** Go to a view, and then press these controls, as the keyboard would. */
  async function follow([view, ...path]) {
    dialogs().forEach((dialog) => dialog.close());
    document.querySelectorAll("details").forEach((details) => (details.open = false));
    if (viewNow() !== view) location.hash = view;
    await settle();
    for (const selector of path) {
      const control = topmost().querySelector(selector);
      if (!control) return null;
      control.click();
      await settle();
    }
    pass(5000);
    return place();
  }

  const explored = new Set(["#play"]);

  /** Every new place that can be reached without changing the game, and its path. */
  async function explore() {
    refusesOrders = true;
    const found = {};
    const paths = [["#play"]];
    for (const path of paths) {
      const here = await follow(path);
      for (const { selector, kind } of path.length > DEEPEST ? [] : controls()) {
        if (explored.has(kind)) continue;
        explored.add(kind);
        if (place() !== here) await follow(path);
        topmost().querySelector(selector)?.click();
        await settle();
        if (explored.has(place())) continue;
        explored.add(place());
        paths.push((found[place()] = pathAfter(path, selector)));
      }
    }
    return found;
  }

  /** The middle of a control, once it has been scrolled into view and has stopped being fresh. */
  function aimAt(selector) {
    const control = topmost().querySelector(selector);
    if (!control) return null;
    control.scrollIntoView({ block: "center", inline: "center" });
    pass(0);
    pass(5000);
    const { x, y, width, height } = control.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  }

  /** All that taps have done: what was sent, what is on the screen, and what is chosen there. */
  function result() {
    const shown = dialogs().pop()?.lastElementChild || document.querySelector("main");
    return {
      done: [...done],
      place: place(),
      text: shown.textContent,
      chosen: all("input, select, [aria-pressed]").map(
        (each) => each.ariaPressed ?? `${each.value} ${each.checked} ${each.matches(":open")}`,
      ),
    };
  }

  return {
    CONTROLS,
    pass,
    settle,
    catchUp,
    place,
    controls,
    follow,
    explore,
    pathAfter,
    aimAt,
    result,
    all,
    isShown,
    labelOf,
    topmost,
  };
})();

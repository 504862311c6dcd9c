// Runs in the page, before its own scripts. It finds the page's views, dialogs and controls by
// their structure and never by their words, so it works in any language.

window.explorer = (() => {
  const CONTROLS = "button, a[href], summary, select, input";
  // The doctor is slow, so this stands in for it.
  const RESULT = { check: "camera", verdict: "failed", found: "No picture", advice: "Plug it in" };
  const DEEPEST = 4; // taps from the Play view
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
      const isBusy = requests.size || hasClosingDialog() || hashSeen !== location.hash;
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
    const name = dialog ? `dialog ${dialog.ariaLabel}` : location.hash || "#play";
    return [
      name.replace(/\d+/g, "N"),
      ...steps.map((step) => step.dataset.key),
      all("details[open]").length > 0 && "opened",
    ]
      .filter(Boolean)
      .join(" > ");
  }

  /** The controls that do something when they are tapped. A list and a text field do not. */
  function controls() {
    return all("button:not([aria-disabled]), a[href], summary, [type=checkbox]")
      .filter(isShown)
      .map((control) => ({
        selector: selectorOf(control),
        label: labelOf(control),
        repeats: control.hasAttribute("data-repeats"),
        isSwitch: control.type === "checkbox",
        part: control.closest("nav, .tools, .rule-keys")?.tagName,
        followsTheGame: Boolean(control.closest(".stage, .large")),
        isOnEveryView: Boolean(control.closest("header")),
      }));
  }

  /** Go back to the Play view, and then press these controls, as the keyboard would. */
  async function follow(path) {
    dialogs().forEach((dialog) => dialog.close());
    document.querySelectorAll("details").forEach((details) => (details.open = false));
    if (location.hash && location.hash !== "#play") location.hash = "#play";
    (await import("/setup/draft.js")).dropDraft();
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

  /** Every place that can be reached from here without changing the game, and its path. */
  async function explore(known) {
    refusesOrders = true;
    const found = {};
    const paths = [[]];
    for (const path of paths) {
      if (path.length >= DEEPEST) continue;
      const here = await follow(path);
      const tried = new Set();
      for (const { selector, label, repeats, isSwitch, isOnEveryView } of controls()) {
        const kind = label.replace(/\d+/g, "");
        const row = selector.replace(/\d+/g, "") + kind;
        if (repeats || isSwitch || tried.has(row) || (isOnEveryView && path.length)) continue;
        tried.add(row);
        if (place() !== here) await follow(path);
        topmost().querySelector(selector)?.click();
        await settle();
        const there = place();
        if (there === "#play" || there in found || known.includes(there)) continue;
        found[there] = [...path, selector];
        paths.push(found[there]);
      }
    }
    await follow([]);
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
    aimAt,
    result,
    all,
    isShown,
    labelOf,
    topmost,
  };
})();

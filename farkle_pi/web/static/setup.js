// Players, rules and sound.

import { box, call, order } from "./box.js";
import { $, $$, ask, fill, make, onSubmit } from "./dom.js";
import { showOutline } from "./outline.js";

const PARTS = {
  "At the table": { bot: null, box_throws: false },
  "Remote: the box throws": { bot: null, box_throws: true },
};
for (const bot of ["cautious", "most points", "best play"]) {
  PARTS[`Bot, ${bot}`] = { bot, box_throws: true };
  PARTS[`Bot, ${bot}, real dice`] = { bot, box_throws: false };
}

let setup, lastNews;

const partOptions = (seat = {}) =>
  Object.entries(PARTS).map(([label, { bot, box_throws }]) =>
    make(
      "option",
      { selected: bot === (seat.bot ?? null) && box_throws === Boolean(seat.box_throws) },
      label,
    ),
  );

// After a refusal, the form goes back to what is true.
async function change(what) {
  const done = await order(what);
  if (!done) {
    $("#seats").shown = null;
    await refresh();
  }
  return done;
}

function seatRow(seat, index, seats) {
  const { name } = seat;
  const move = (label, words, by) =>
    make(
      "button",
      {
        "aria-label": `Move ${name} ${words}`,
        onclick: () =>
          change({ do: "seat", name, place: ((index + by + seats.length) % seats.length) + 1 }),
      },
      label,
    );
  return make(
    "li",
    {},
    make("input", {
      value: name,
      maxlength: 40,
      "aria-label": `Name of player ${index + 1}`,
      onchange: (event) => change({ do: "rename", name, new_name: event.target.value }),
    }),
    make(
      "select",
      {
        "aria-label": `How ${name} plays`,
        onchange: (event) => change({ do: "make", name, ...PARTS[event.target.value] }),
      },
      ...partOptions(seat),
    ),
    move("↑", "earlier", -1),
    move("↓", "later", 1),
    make(
      "button",
      { "aria-label": `Remove ${name}`, onclick: () => change({ do: "remove", name }) },
      "Remove",
    ),
  );
}

function ruleRow([key, { meaning, offered }], rules) {
  const flag = typeof rules[key] === "boolean";
  const field = flag
    ? { type: "checkbox", checked: rules[key] }
    : { value: rules[key], list: `offered-${key}` };
  return make(
    "label",
    { class: "spread" },
    meaning,
    make("input", { name: key, ...field }),
    !flag &&
      make(
        "datalist",
        { id: `offered-${key}` },
        ...offered.map((value) => make("option", { value })),
      ),
  );
}

function draw() {
  if (!setup || !box.state) return;
  const { board, conditions } = box.state;
  const parts = board.seats.map(({ name, bot, box_throws }) => ({ name, bot, box_throws }));
  fill($("#seats"), parts, () => parts.map(seatRow));
  fill($("#known-names"), setup.settings.names, (names) =>
    names.map((value) => make("option", { value })),
  );
  fill($("#preset"), [Object.keys(setup.rule_sets), board.rules.name], ([names, now]) =>
    names.map((name) => make("option", { selected: name === now }, name)),
  );
  $("#conditions").textContent = conditions.join(" ");
  const keys = Object.entries(setup.keys).filter(([, { offered }]) => offered.length);
  fill($("#rule-keys"), board.rules, (rules) => keys.map((entry) => ruleRow(entry, rules)));
}

async function refresh() {
  setup = (await call("setup")) ?? setup;
  if (!setup) return;
  for (const input of $$("[data-prefer], #confirm")) {
    input[input.type === "checkbox" ? "checked" : "value"] =
      setup.settings[input.dataset.prefer ?? input.id];
  }
  draw();
}

export async function openSetup() {
  await refresh();
  if (setup) showOutline(setup.settings.outline);
}

export function showSetup() {
  const news = `${box.state.news}`;
  if (!$("#setup").hidden && news !== lastNews) refresh(); // every change of a setting is news
  lastNews = news;
  draw();
}

const valueOf = (input) => (input.type === "checkbox" ? input.checked : input.value);

$("#add-part").append(...partOptions());
onSubmit("#add", async (form) => {
  if (await change({ do: "add", name: $("#add-name").value, ...PARTS[$("#add-part").value] }))
    form.reset();
});
onSubmit("#presets", () =>
  change({ do: "rules", values: Object.entries(setup.rule_sets[$("#preset").value]) }),
);
onSubmit("#house", (form) =>
  order({
    do: "rules",
    values: [...form.querySelectorAll("input")].map((input) => [input.name, valueOf(input)]),
  }),
);
onSubmit("#save-rules", () => change({ do: "save rules", name: $("#rules-name").value }));
$("#new-game").onclick = async () => (await ask("Start a new game?")) && change({ do: "new game" });
$("#confirm").onchange = (event) => change({ do: "confirm", on: event.target.checked });
for (const input of $$("[data-prefer]")) {
  input.onchange = () => {
    const value = input.type === "checkbox" ? input.checked : input.valueAsNumber;
    change({ do: "prefer", key: input.dataset.prefer, value });
  };
}

// Past games, each player's record, and the dice.

import { call, refuse } from "./box.js";
import { $, die, make, number, percent } from "./dom.js";

const COLOURS = ["#ffcf5a", "#7fd4ff", "#ff9d9d", "#a6f0a0", "#d9b3ff", "#ffffff"];
const [WIDTH, HEIGHT, LEFT, EDGE] = [360, 170, 46, 12];

function chart(title, lines, least, most, label) {
  const y = (value) =>
    HEIGHT - EDGE - ((value - least) / (most - least || 1)) * (HEIGHT - 2 * EDGE);
  const x = (turn, turns) => LEFT + (turn / (turns - 1 || 1)) * (WIDTH - LEFT - EDGE);
  const grid = [least, (least + most) / 2, most].flatMap((value) => [
    make("line", { x1: LEFT, x2: WIDTH - EDGE, y1: y(value), y2: y(value) }),
    make("text", { x: LEFT - 4, y: y(value) + 4, "text-anchor": "end" }, label(value)),
  ]);
  const drawn = lines.map(({ values }, player) =>
    make("polyline", {
      points: values.flatMap((value, turn) =>
        value === null ? [] : [x(turn, values.length), y(value)],
      ),
      stroke: COLOURS[player % COLOURS.length],
      "stroke-dasharray": player >= COLOURS.length && "5 4",
    }),
  );
  const ends = lines.map(
    ({ name, values }) => `${name} ${label(values.findLast((v) => v !== null) ?? 0)}`,
  );
  const words = `${title}, turn by turn. It ends: ${ends.join(", ")}`;
  const legend = lines.map(({ name }, player) =>
    make(
      "span",
      { style: { color: COLOURS[player % COLOURS.length] } },
      `${player < COLOURS.length ? "━" : "╍"} ${name}`,
    ),
  );
  return [
    make("h3", {}, title),
    make(
      "svg",
      { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": words },
      ...grid,
      ...drawn,
    ),
    make("p", { class: "legend" }, ...legend),
  ];
}

function costliest({ name, slips }) {
  const items = slips.map((slip) => {
    const dice = slip.dice.length ? `, with ${slip.dice.join(" ")}` : "";
    const cost = `${(100 * slip.cost).toFixed(1)} in 100`;
    return make(
      "li",
      { class: "small" },
      `Turn ${slip.turn}${dice}: ${slip.done}. Better: ${slip.better} (${cost}).`,
    );
  });
  const list = items.length ? make("ol", {}, ...items) : make("p", { class: "small" }, "None.");
  return [make("h3", {}, `${name}'s costliest choices`), list];
}

async function unfold(game, place) {
  const links = { text: "Transcript", csv: "CSV", script: "Script" };
  const downloads = Object.entries(links).map(([sheet, label]) =>
    make("a", { href: `api/games/${game.id}/${sheet}`, download: "" }, label),
  );
  place.append(make("p", { class: "legend" }, "Download:", ...downloads));
  const players = await call(`games/${game.id}`);
  if (!players) return;
  const lines = players.map(({ name, scores }) => ({ name, values: scores }));
  const all = lines.flatMap((line) => line.values);
  place.append(
    ...chart("Scores", lines, Math.min(...all), Math.max(...all), (v) => number(Math.round(v))),
  );
  const review = game.winners.length && (await call(`games/${game.id}/review`));
  if (!review) return;
  const chances = review.players.map(({ name, chances: values }) => ({ name, values }));
  const title = review.exact ? "Chance of winning" : "Chance of winning (an estimate)";
  place.append(...chart(title, chances, 0, 1, percent), ...review.players.flatMap(costliest));
}

function gameRow(game) {
  const scores = Object.entries(game.scores).map(([name, score]) => `${name} ${number(score)}`);
  const result = game.winners.length ? `${game.winners.join(" and ")} won` : "unfinished";
  const about = make(
    "span",
    { class: "small" },
    `Game ${game.id}, ${game.day}, ${game.rules}: ${result}`,
  );
  const place = make("div");
  const ontoggle = () => place.hasChildNodes() || unfold(game, place);
  return make(
    "details",
    { ontoggle },
    make("summary", {}, scores.join(", "), make("br"), about),
    place,
  );
}

function recordsTable(players) {
  const columns = {
    games: "Games",
    wins: "Wins",
    turns: "Turns",
    farkles: "Farkles",
    average: "Average",
    best_turn: "Best",
  };
  const row = (player) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, player.name),
      ...Object.keys(columns).map((key) => make("td", {}, number(Math.round(player[key])))),
    );
  const titles = ["Player", ...Object.values(columns)].map((title) =>
    make("th", { scope: "col" }, title),
  );
  return make(
    "table",
    {},
    make("thead", {}, make("tr", {}, ...titles)),
    make("tbody", {}, ...players.map(row)),
  );
}

export async function showHistory() {
  const book = await call("history");
  if (!book) return;
  const { counts, verdict } = book.dice;
  const bar = (count, index) =>
    make(
      "div",
      {},
      die({ face: index + 1 }),
      make("progress", { value: count, max: Math.max(1, ...counts), "aria-hidden": "true" }),
      number(count),
    );
  $("#games").replaceChildren(
    ...(book.games.length ? book.games.map(gameRow) : ["No game has been played yet."]),
  );
  $("#records").replaceChildren(
    book.players.length ? recordsTable(book.players) : "Nobody has had a turn yet.",
  );
  $("#faces").replaceChildren(...counts.map(bar));
  $("#verdict").textContent = verdict;
  $("#export").hidden = !book.exportable;
  $("#nothing-to-export").hidden = book.exportable;
  if (book.damaged.length) refuse(`Damaged, and left out: game ${book.damaged.join(", ")}`);
}

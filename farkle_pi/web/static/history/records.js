// Each player's record, and how fair the dice have been.

import { call, isTable, redraw } from "../shared/box.js";
import { button, card, dropDown, help, labelled, row } from "../shared/controls.js";
import { openDialog } from "../shared/dialog.js";
import { drawDie } from "../shared/dice.js";
import { make } from "../shared/dom.js";
import { _, listed, named, number } from "../shared/words.js";

/** @typedef {{name: string, also?: string[]} & Record<string, any>} PlayerRecord */
/** @typedef {{counts: number[], verdict: string}} Fairness */

const REPLY_WITHIN = 60000; // milliseconds
const columns = () => ({
  // Translators: Three or more of these headings share the width of a phone.
  games: _("Games"),
  wins: _("Wins"),
  turns: _("Turns"),
  farkles: _("Farkles"),
  average: _("Average"),
  best_turn: _("Best turn"),
});

/** @type {(players: PlayerRecord[], done: () => unknown) => void} */
function openMerge(players, done) {
  const names = players.map(({ name }) => name);
  const chosen = { wrong: Math.min(1, names.length - 1), right: 0 };
  /** @type {(name: string, into: string | null) => Promise<void>} */
  const merge = async (name, into) => {
    if (!(await call("history/merge", { name, into }, REPLY_WITHIN))) return;
    dialog.close();
    done();
  };
  /** @param {"wrong" | "right"} which */
  const list = (which) =>
    dropDown(names.map(named), chosen[which], (index) => {
      chosen[which] = index;
      redraw();
    });
  const mergedNames = /** @type {string[]} */ ([]).concat(...players.map(({ also }) => also || []));
  const dialog = openDialog({
    title: _("Two names, one person"),
    content: () => [
      help(_("Count two spellings as one player. The games themselves stay as they are.")),
      labelled(_("The wrong name"), list("wrong")),
      labelled(_("The right name"), list("right")),
      button(_("Merge them"), () => merge(names[chosen.wrong], names[chosen.right]), {
        class: "primary",
        enabled: chosen.wrong !== chosen.right,
      }),
      row(
        mergedNames.map((name) =>
          button(_("Separate {name} again", { name: named(name) }), () => merge(name, null)),
        ),
      ),
    ],
  });
}

/** @param {PlayerRecord} player */
function recordOf(player) {
  const figures = Object.entries(columns()).map(([key, title]) =>
    make("div", {}, make("dt", {}, title), make("dd", {}, number(Math.round(player[key])))),
  );
  const also =
    player.also &&
    make("small", {}, " ", _("also {names}", { names: listed(player.also.map(named)) }));
  return make("li", {}, make("h3", {}, named(player.name), also), make("dl", {}, figures));
}

/**
 * @param {PlayerRecord[]} players
 * @param {() => unknown} reload Called when the records have changed.
 */
export function recordsCard(players, reload) {
  if (!players.length) return card(_("Players"), help(_("Nobody has had a turn yet.")));
  return card(
    _("Players"),
    make("ol", { class: "records" }, players.map(recordOf)),
    help(_("The average is points in a turn, with farkles counted too.")),
    isTable() && row(button(_("Merge two names"), () => openMerge(players, reload))),
  );
}

/** @param {Fairness} fairness */
export function diceCard({ counts, verdict }) {
  const most = Math.max(1, ...counts);
  const bars = counts.map((count, index) =>
    make(
      "li",
      {},
      drawDie({ face: index + 1 }),
      make(
        "span",
        { class: "bar" },
        make("span", { style: { width: `${(100 * count) / most}%` } }),
      ),
      number(count),
    ),
  );
  return card(
    _("Are the dice fair?"),
    make("p", {}, verdict),
    make(
      "details",
      {},
      make("summary", {}, _("How often each face came up")),
      make("ul", { class: "face-counts" }, bars),
    ),
  );
}

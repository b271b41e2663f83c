// The ways to look at a game's balance.

import { audit } from "./audit.js";
import { h } from "./dom.js";
import { matchup } from "./matchup.js";
import { odds } from "./odds.js";
import { plot } from "./plot.js";
import { link, route } from "./route.js";
import { chips } from "./widgets.js";

const PAGES = [
  { id: "plot", label: "Plot", draw: plot },
  { id: "matchup", label: "Matchup", draw: matchup },
  { id: "odds", label: "Odds", draw: odds },
  { id: "audit", label: "Audit", draw: audit },
];

/** @param {Game} game */
export function balance(game) {
  const pages = PAGES.filter(({ draw }) => draw !== matchup || game.hasMatchup);
  const { id, draw } = pages.find((page) => page.id === route().chart) ?? pages[0];
  return [chips("Charts", pages, id, (chart) => link({ chart })), h("div.chart", { key: id }, draw(game))];
}

// What the server has told this seat, and the few things that the page itself remembers.

import { recall, remember } from "../storage.js";

let realDice = Boolean(recall("real-dice"));

export const seat = {
  master: false,
  glossary: null,
  view: {},
  /** The hero who is shown: a player's own, or the one whom the game master has picked. */
  shown: null,
  get realDice() {
    return realDice;
  },
  set realDice(wanted) {
    realDice = wanted;
    remember("real-dice", wanted);
  },
};

export const heroOf = (id) => seat.view[`hero:${id}`];
export const sheetOf = (id) => seat.view[`sheet:${id}`];
export const schipOf = (kind) => seat.view.lore.schips[kind] ?? { name: kind, side: "regular", text: "" };
export const kindsOf = (side) => Object.keys(seat.view.lore.schips).filter((kind) => schipOf(kind).side === side);

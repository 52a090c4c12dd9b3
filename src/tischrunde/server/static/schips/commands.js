// How this seat acts.

import { Connection } from "../connection.js";
import { html } from "../dom.js";
import { dialog } from "../forms.js";
import { tell } from "../message.js";
import { t } from "../words.js";
import { askForDice } from "./dice-pad.js";
import { specialDie } from "./pieces.js";
import { seat } from "./state.js";

let connection = null;

export function connect(handlers) {
  connection = new Connection(handlers);
}

export const preview = (answer) => connection.send({ type: "preview", answer });

/**
 * Gives a command, and asks for confirmation and real dice as the table demands them.
 * Resolves as a dialog's `submit` should: with nothing, with the reason of a refusal, or with false if cancelled.
 */
export async function command(answer, { confirmed = false } = {}) {
  let dice = seat.realDice ? [] : null;
  for (;;) {
    const reply = await connection.sendOnce({ answer, dice, confirmed }, () => seat.view.number, "update");
    if (reply.type === "accepted") return;
    if (reply.code === "unconfirmed") {
      const body = html("p", { class: "problem" }, reply.reason);
      confirmed = await dialog({ title: t("Are you sure?"), body, action: t("Do it anyway") });
      if (!confirmed) return false;
    } else if (reply.code === "dice-needed") {
      const { count, sides, entity } = reply.dice;
      const face = entity ? (die, number) => specialDie(entity, die, number, "mini") : undefined;
      const faces = await askForDice({ title: reply.reason, count, sides, notes: reply.soFar, face });
      if (!faces) return false;
      dice = [...dice, ...faces];
    } else return reply.reason;
  }
}

/** For a button that acts at once. */
export const acting = (answer) => async () => toast(await command(answer));

export const toast = (text) => text && tell({ text });

// How this seat acts.

import { Connection } from "../connection.js";
import { html } from "../dom.js";
import { dialog } from "../forms.js";
import { dismiss, tell } from "../message.js";
import { t } from "../words.js";
import { askForDice } from "./dice-pad.js";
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
      const faces = await askForDice(reply.reason, reply.dice, reply.soFar);
      if (!faces) return false;
      dice = [...dice, ...faces];
    } else return reply.reason;
  }
}

/** For a button that acts at once. */
export const acting = (answer) => () => {
  dismiss();
  return command(answer).then(complain);
};

export const complain = (text) => text && tell({ text, problem: true });

// A run that is under way: how far it is, how long it will take, and what it has found so far.

import { html, redraw } from "../dom.js";
import { language, t } from "../words.js";
import { standingPart } from "./lab-result.js";

const number = (count) => count.toLocaleString(language);

export function duration(seconds) {
  if (seconds <= 55) return t("about {count} s", { count: Math.max(Math.ceil(seconds / 5) * 5, 5) });
  return t("about {count} min", { count: number(Math.round(seconds / 60)) });
}

export class LabProgress {
  bar = html("progress", { "aria-labelledby": "lab-task", "aria-describedby": "lab-count" });
  count = html("span", { id: "lab-count", class: "grow" });
  interim = html("div", { id: "lab-interim" });
  #shown = "";

  show({ id, done, total, seconds, elapsed, secondsLeft, interim }) {
    const share = Math.max(done && done / total, seconds ? elapsed / seconds : 0);
    if (share) this.bar.value = share;
    else this.bar.removeAttribute("value");

    const counts = { done: number(done), total: number(total) };
    const played = seconds ? t("{done} matches", counts) : t("{done} of {total} matches", counts);
    const left =
      secondsLeft === null ? t("measuring the time left") : t("{time} left", { time: duration(secondsLeft) });
    this.count.textContent = `${done ? played : t("The first matches are under way")} · ${left}`;

    const shown = `${id}/${interim?.matches}`;
    if (shown !== this.#shown) redraw(this.interim, interim && standingPart(interim));
    this.#shown = shown;
  }
}

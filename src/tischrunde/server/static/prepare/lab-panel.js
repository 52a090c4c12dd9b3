// The lab's card: the choice of a check, the progress of a run, and what follows from its result.

import { $, html, redraw } from "../dom.js";
import { button, labelled } from "../forms.js";
import { report, tell } from "../message.js";
import { language, t } from "../words.js";
import { select } from "./controls.js";
import { searchPart, verdictPart } from "./lab-result.js";
import { refill } from "./redrawing.js";

const STARTING_SECONDS = 4;
const SEARCH_TIMES_CHECK = 5;

const number = (count) => count.toLocaleString(language);

function duration(seconds) {
  if (seconds < 55) return t("about {count} s", { count: Math.max(Math.ceil(seconds / 5) * 5, 5) });
  return t("about {count} min", { count: number(Math.round(seconds / 60)) });
}

export class LabPanel {
  #lab;
  #editor;
  #matches = "1000";
  #shown = "";
  #bar = html("progress", { "aria-labelledby": "lab-task", "aria-describedby": "lab-count" });
  #count = html("span", { id: "lab-count", class: "grow" });

  constructor(lab, editor) {
    this.#lab = lab;
    this.#editor = editor;
  }

  /** Progress alone redraws nothing, so that it disturbs neither a click nor a screen reader. */
  show() {
    const { running, result, problem, starting } = this.#lab;
    if (running) this.#showProgress(running);
    const shown = JSON.stringify([running?.id, result?.id, problem, starting, this.#editor.check.lab]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const hadFocus = $("#lab").contains(document.activeElement);
    redraw($("#lab-result"), result ? this.#result(result) : !running && this.#introduction());
    refill($("#lab-controls"), [
      running ? this.#run(running) : this.#choice(),
      problem && html("p", { class: "problem" }, problem),
    ]);
    if (hadFocus && !$("#lab").contains(document.activeElement))
      ($("#lab-task") ?? $("#lab-title")).focus({ preventScroll: true });
    const news = problem ?? this.#news();
    if ($("#lab-news").textContent !== news) $("#lab-news").textContent = news;
  }

  #news() {
    const { running, result } = this.#lab;
    if (running) return task(running);
    return result && this.#lab.isCurrent(result) ? (result.search ?? result.verdict).headline : "";
  }

  #introduction() {
    return html(
      "p",
      { class: "hint" },
      t("Bots play this scenario many times, and show whether an HQ or a team has an advantage."),
    );
  }

  #choice() {
    if (!this.#editor.check.lab)
      return html("p", { class: "empty" }, t("The scenario can be checked once it can be played."));
    const names = { 200: t("lab::Quick"), 1000: t("lab::Normal"), 4000: t("lab::Thorough") };
    const hints = {
      200: t("200 matches show only a gross advantage."),
      1000: t("1,000 matches mostly settle it."),
      4000: t("4,000 matches also settle close cases."),
    };
    const hint = html("p", { class: "hint" }, hints[this.#matches]);
    const choose = (matches) => {
      this.#matches = matches;
      hint.textContent = hints[matches];
    };
    const options = Object.entries(names).map(([matches, name]) => [matches, `${name}, ${this.#time(matches)}`]);
    const { result, starting } = this.#lab;
    const check = () => this.#lab.check(Number(this.#matches));
    return [
      html("div", { class: "launch" }, [
        labelled(t("How thorough"), select(Object.fromEntries(options), this.#matches, choose)),
        button(t("Check fairness"), check, {
          class: !(result && this.#lab.isCurrent(result)) && "primary",
          disabled: starting,
        }),
      ]),
      hint,
    ];
  }

  #time(matches) {
    return duration(STARTING_SECONDS + matches * this.#lab.secondsEach);
  }

  #run(run) {
    return [
      html("p", { id: "lab-task", tabindex: -1 }, task(run)),
      this.#bar,
      html(
        "div",
        { class: "row" },
        this.#count,
        button(t("Cancel"), () => this.#lab.cancel()),
      ),
      this.#lab.isCurrent(run)
        ? html("p", { class: "hint" }, t("Keep this page open. Matches at the tables go first."))
        : html(
            "p",
            { class: "caution" },
            t("The scenario has changed since this run began, so its result will not apply."),
          ),
    ];
  }

  #showProgress({ done, total, secondsEach }) {
    if (done) Object.assign(this.#bar, { max: total, value: done });
    else this.#bar.removeAttribute("value");
    const count = t("{done} of {total} matches", { done: number(done), total: number(total) });
    const left = secondsEach && t("{time} left", { time: duration((total - done) * secondsEach) });
    this.#count.textContent = done ? [count, left].filter(Boolean).join(" · ") : t("The bots are getting ready …");
  }

  #result(run) {
    if (this.#lab.isCurrent(run)) return [verdictPart(run), this.#sequel(run)];
    return (
      !this.#lab.running &&
      html("p", { class: "caution" }, t("The scenario has changed since the last check. Check it again."))
    );
  }

  #sequel(run) {
    const { running, starting } = this.#lab;
    if (run.verdict.fairness !== "unfair" || running) return null;
    const offer = (label, act) => button(label, act, { class: "primary", disabled: starting });
    const time = this.#time(SEARCH_TIMES_CHECK * run.verdict.matches);
    let content = html(
      "p",
      {},
      t("No HQ has been shown to have an advantage, so change the characters, not the places."),
    );
    if (run.search) {
      content = [
        searchPart(run),
        run.proposed && offer(t("Take the proposal over"), () => this.#takeOver().catch(report)),
      ];
    } else if (run.verdict.isWorthSearching) {
      content = [
        offer(t("Search for fairer places"), () => this.#lab.search()),
        html(
          "p",
          { class: "hint" },
          t("It tries other places for HQs, NPCs and treasures, and takes {time}. Nothing changes until you say so.", {
            time,
          }),
        ),
      ];
    }
    return html("div", { class: "sequel" }, content);
  }

  async #takeOver() {
    const undo = await this.#lab.takeOver();
    if (undo) tell({ text: t("The new places are on the map."), offer: { label: t("Undo"), accept: undo } });
  }
}

const task = ({ isSearch }) => (isSearch ? t("Searching for fairer places …") : t("Bots are playing the scenario …"));

// The lab's card: the choice of a check, the progress of a run, and what follows from its result.

import { $, html, redraw } from "../dom.js";
import { button, labelled } from "../forms.js";
import { report, tell } from "../message.js";
import { t } from "../words.js";
import { select } from "./controls.js";
import { duration, LabProgress } from "./lab-progress.js";
import { searchPart, verdictPart } from "./lab-result.js";
import { refill } from "./redrawing.js";

/** The quick check leaves a few seconds of its minute for the way to the server and back. */
const CHECKS = { quick: { matches: 1000, seconds: 55 }, normal: { matches: 1000 }, thorough: { matches: 4000 } };

export class LabPanel {
  #lab;
  #editor;
  #chosen = "quick";
  #shown = "";
  #progress = new LabProgress();

  constructor(lab, editor) {
    this.#lab = lab;
    this.#editor = editor;
  }

  /** Progress alone redraws no control, so that it disturbs neither a click nor a screen reader. */
  show() {
    const { running, result, problem, starting } = this.#lab;
    if (running) this.#progress.show(running);
    const news = problem ?? this.#news();
    if ($("#lab-news").textContent !== news) $("#lab-news").textContent = news;
    const shown = JSON.stringify([
      running?.id,
      running?.done > 0,
      result?.id,
      problem,
      starting,
      this.#editor.check.lab,
    ]);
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
  }

  #news() {
    const { running, current } = this.#lab;
    if (running) return running.interim?.headline ?? task(running);
    return current ? (current.search ?? current.verdict).headline : "";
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
    const { current, starting } = this.#lab;
    const timed = (name, { matches }) => {
      const seconds = this.#lab.secondsFor(matches);
      const { mostSeconds } = this.#editor.check.lab;
      if (seconds > mostSeconds) return `${name}, ${t("cut off after {count} min", { count: mostSeconds / 60 })}`;
      return seconds ? `${name}, ${duration(seconds)}` : name;
    };
    const names = {
      quick: t("Quick, 1 min at most"),
      normal: timed(t("1,000 matches"), CHECKS.normal),
      thorough: timed(t("4,000 matches"), CHECKS.thorough),
    };
    const hint = html("p", { class: "hint" });
    const choose = (chosen) => {
      this.#chosen = chosen;
      hint.textContent = [hintOn(chosen), current && t("The matches so far still count.")].filter(Boolean).join(" ");
    };
    choose(this.#chosen);
    return [
      html("div", { class: "launch" }, [
        labelled(t("How thorough"), select(names, this.#chosen, choose)),
        button(current ? t("Check further") : t("Check fairness"), () => this.#lab.check(CHECKS[this.#chosen]), {
          class: (!current || current.verdict.fairness === "unclear") && "primary",
          disabled: starting,
        }),
      ]),
      hint,
    ];
  }

  #run(run) {
    const { bar, count, interim } = this.#progress;
    const stop = run.done > 0 && !run.isSearch ? t("Stop here") : t("Cancel");
    return [
      html("p", { id: "lab-task", tabindex: -1 }, task(run)),
      bar,
      html("div", { class: "row" }, [count, button(stop, () => this.#lab.cancel())]),
      this.#lab.isCurrent(run)
        ? html("p", { class: "hint" }, t("Keep this page open. Matches at the tables go first."))
        : html(
            "p",
            { class: "caution" },
            t("The scenario has changed since this run began, so its result will not apply."),
          ),
      interim,
    ];
  }

  #result(run) {
    if (this.#lab.running?.isSearch === false) return null;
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
        html("p", { class: "hint" }, [
          t("It tries other places for HQs, NPCs and treasures. Nothing changes until you say so."),
          run.searchSeconds && ` ${t("It takes {time}.", { time: duration(run.searchSeconds) })}`,
        ]),
      ];
    }
    return html("div", { class: "sequel" }, content);
  }

  async #takeOver() {
    const undo = await this.#lab.takeOver();
    if (undo) tell({ text: t("The new places are on the map."), offer: { label: t("Undo"), accept: undo } });
  }
}

const hintOn = (check) =>
  ({
    quick: t("It plays as many matches as fit, up to 1,000. In a large scenario that shows only a gross advantage."),
    normal: t("That mostly settles it. You see the time left and the figures as it runs, and can stop at any time."),
    thorough: t("That also settles close cases. You see the time left and the figures, and can stop at any time."),
  })[check];

const task = ({ isSearch }) => (isSearch ? t("Searching for fairer places …") : t("Bots are playing the scenario …"));

// Holds the sketch and its history, keeps it in the browser, and has the server check it.

import { emit } from "../dom.js";
import { tell } from "../message.js";
import { request } from "../requests.js";
import { recall, remember } from "../storage.js";
import { base, t } from "../words.js";

const KEY = "sketch";
const REPLACED_KEY = "replaced-sketch";
const MOST_STEPS = 200;
const PAUSE_MILLISECONDS = 120;

export const post = (path, body, query) => request(`${base}/${path}`, body, query);

/** Emits "change" when the sketch is another, and "checked" when the `findings` are. */
export class Work extends EventTarget {
  findings = { flaws: [], verdict: null };
  #past = [];
  #future = [];
  #checked = null;
  #checking = false;
  #timer = 0;

  constructor(first) {
    super();
    const [kept, replaced] = [KEY, REPLACED_KEY].map(recall).map((sketch) => sketch?.terrain && sketch);
    this.sketch = kept ?? first;
    if (replaced) this.#past.push(replaced);
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  get isChecked() {
    return this.#checked === this.sketch;
  }

  /** Parts that are as they were stay the same objects, and a change of nothing is no step. */
  change(next) {
    const before = this.sketch;
    const isSame = (a, b) =>
      a === b || (Array.isArray(a) && a.length === b?.length && a.every((part, index) => part === b[index]));
    const changes = Object.entries(next).filter(([key, value]) => !isSame(value, before[key]));
    if (changes.length > 0) this.#step({ ...before, ...Object.fromEntries(changes), isEdited: true });
  }

  /** Another map. The last one that was drawn on is one undo away even after a reload. */
  replace(sketch) {
    if (this.sketch.isEdited) {
      this.#keep(REPLACED_KEY, this.sketch);
      tell({ text: t("Undo brings back the map that you were working on.") });
    }
    this.findings = { flaws: [], verdict: null };
    this.#step(sketch);
    emit(this, "replace");
  }

  undo() {
    if (!this.canUndo) return;
    this.#future.push(this.sketch);
    this.#become(this.#past.pop());
  }

  redo() {
    if (!this.canRedo) return;
    this.#past.push(this.sketch);
    this.#become(this.#future.pop());
  }

  send(action, wishes = {}, sketch = this.sketch) {
    return post(`editor/${action}`, { ...wishes, sketch: { ...sketch, notes: undefined } });
  }

  /** One request at a time, so that quick strokes on a large map do not pile up on the server. */
  async check() {
    if (this.#checking) return;
    this.#checking = true;
    while (!this.isChecked) {
      const { sketch } = this;
      const failed = (error) => ({ flaws: [{ text: error.message, squares: [], lines: [] }], verdict: null });
      const findings = await this.send("check").catch(failed);
      if (sketch === this.sketch) [this.findings, this.#checked] = [findings, sketch];
    }
    this.#checking = false;
    emit(this, "checked");
  }

  #step(sketch) {
    this.#past = [...this.#past.slice(1 - MOST_STEPS), this.sketch];
    this.#future = [];
    this.#become(sketch);
  }

  #become(sketch) {
    this.sketch = sketch;
    this.#keep(KEY, sketch);
    emit(this, "change");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.check(), PAUSE_MILLISECONDS);
  }

  #keep(key, sketch) {
    if (remember(key, sketch)) return;
    remember(REPLACED_KEY, null);
    if (!remember(key, sketch))
      tell({ text: t("This browser cannot keep the map. Save it before you leave."), problem: true });
  }
}

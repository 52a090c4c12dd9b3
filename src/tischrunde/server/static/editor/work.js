// Holds the sketch and its history, keeps it in the browser, and has the server check it.

import { emit } from "../dom.js";
import { Problem } from "../prepare/editor.js";
import { tell } from "../message.js";
import { base, language, t } from "../words.js";

const KEY = "tischrunde-sketch";
const REPLACED_KEY = "tischrunde-replaced-sketch";
const MOST_STEPS = 200;
const PAUSE_MILLISECONDS = 120;

export async function post(path, body, query = {}) {
  const address = `${base}/${path}?${new URLSearchParams({ lang: language, ...query })}`;
  const content = body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(address, { method: "POST", body: content }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  throw new Problem(answer?.problem ?? t("The server does not answer. Your work is kept."), response?.status);
}

export function report(error) {
  if (error instanceof Problem) tell({ text: error.message, problem: true });
  else reportError(error);
}

function recall(key) {
  try {
    const sketch = JSON.parse(localStorage.getItem(key));
    return sketch?.terrain ? sketch : null;
  } catch {
    return null;
  }
}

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
    const [kept, replaced] = [recall(KEY), recall(REPLACED_KEY)];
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
    const text = JSON.stringify(sketch);
    const stored = () => {
      try {
        localStorage.setItem(key, text);
        return true;
      } catch {
        return false;
      }
    };
    if (stored()) return;
    try {
      localStorage.removeItem(REPLACED_KEY);
    } catch {
      // The browser has no storage at all, which the message below covers.
    }
    if (!stored()) tell({ text: t("This browser cannot keep the map. Save it before you leave."), problem: true });
  }
}

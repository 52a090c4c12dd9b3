// Holds the draft. The server checks every change, and one that it rejects is not made.

import { emit } from "../dom.js";
import { report, tell } from "../message.js";
import { request } from "../requests.js";
import { recall, remember } from "../storage.js";
import { base, t } from "../words.js";

const post = (action, body) => request(`${base}/prepare/${action}`, body);

export class Editor extends EventTarget {
  #queue = Promise.resolve();
  #waiting = 0;
  #rejected = false;
  #first;
  #key;

  constructor({ origin, draft, choices }) {
    super();
    this.choices = choices;
    this.draft = this.#first = draft;
    this.#key = `draft/${origin}`;
  }

  /** Goes on with the work that this browser has kept, unless the server no longer accepts it. */
  open() {
    const kept = recall(this.#key);
    return this.#enqueue(async () => {
      const resumed = kept && (await post("check", { draft: kept }).catch(unlessRejected));
      this.#accept(resumed || (await post("check", { draft: this.#first })));
      // The map editor hands its work over in the same way, and that is no news.
      if (resumed && this.#key !== "draft/from/editor") tell({ text: t("This is the draft that you last worked on.") });
    });
  }

  /** `edit` changes a copy of the draft, and may return further wishes for the server. */
  change(edit) {
    return this.#enqueue(async () => {
      const draft = structuredClone(this.draft);
      const wishes = edit(draft);
      this.#accept(await post("check", { ...wishes, draft }));
      this.#remember(this.draft);
    });
  }

  upload(file) {
    return this.#enqueue(async () => {
      this.#accept(await post("upload", file));
      this.#remember(this.draft);
      tell({ text: t("{file} is loaded.", { file: file.name }) });
    });
  }

  reset() {
    return this.#enqueue(async () => {
      this.#accept(await post("check", { draft: this.#first }));
      this.#remember(null);
    });
  }

  /** Sends the draft once all waiting changes are in it, and not if one is rejected. `use` gets the promise of the answer. */
  submit(action, wishes, use) {
    return this.#enqueue(() => this.#rejected || use(post(action, { ...wishes, draft: this.draft })));
  }

  #accept(check) {
    this.check = check;
    this.draft = check.draft;
  }

  #enqueue(job) {
    if (this.#waiting++ === 0) {
      this.#rejected = false;
      emit(this, "busy");
    }
    this.#queue = this.#queue
      .then(job)
      .catch((error) => {
        this.#rejected = true;
        report(error);
      })
      .then(() => {
        if (--this.#waiting === 0 && this.check) emit(this, "settled");
      });
    return this.#queue;
  }

  #remember(draft) {
    if (remember(this.#key, draft)) return;
    tell({ text: t("This browser cannot keep the draft. Save it before you leave."), problem: true });
  }
}

function unlessRejected(error) {
  if (error.status !== 400) throw error;
  return null;
}

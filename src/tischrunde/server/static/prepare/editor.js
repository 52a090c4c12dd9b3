// Holds the draft. The server checks every change, and one that it rejects is not made.

import { emit } from "../dom.js";
import { base, language, t } from "../words.js";

export class Problem extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

async function post(action, body, query = {}) {
  const address = `${base}/prepare/${action}?${new URLSearchParams({ lang: language, ...query })}`;
  const response = await fetch(address, { method: "POST", body }).catch(() => null);
  if (response?.headers.get("content-type") === "application/pdf") return response;
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return { ...answer, location: response.headers.get("location") };
  throw new Problem(answer?.problem ?? t("The server does not answer. Your work is kept."), response?.status);
}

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
    this.#key = `tischrunde-draft/${origin}`;
  }

  /** Goes on with the work that this browser has kept, unless the server no longer accepts it. */
  open() {
    const kept = this.#recall();
    return this.#enqueue(async () => {
      const resumed = kept && (await this.#send("check", { draft: kept }).catch(unlessRejected));
      this.#accept(resumed || (await this.#send("check", { draft: this.#first })));
      if (resumed) emit(this, "message", { text: t("This is the draft that you last worked on.") });
    });
  }

  /** `edit` changes a copy of the draft, and may return further wishes for the server. */
  change(edit) {
    return this.#enqueue(async () => {
      const draft = structuredClone(this.draft);
      const wishes = edit(draft);
      this.#accept(await this.#send("check", { ...wishes, draft }));
      this.#remember(this.draft);
    });
  }

  upload(file) {
    return this.#enqueue(async () => {
      this.#accept(await post("upload", file, { name: file.name }));
      this.#remember(this.draft);
      emit(this, "message", { text: t("{file} is loaded.", { file: file.name }) });
    });
  }

  reset() {
    return this.#enqueue(async () => {
      this.#accept(await this.#send("check", { draft: this.#first }));
      this.#remember(null);
    });
  }

  /** Sends the draft once all waiting changes are in it, and not if one is rejected. `use` gets the promise of the answer. */
  submit(action, wishes, use) {
    return this.#enqueue(() => this.#rejected || use(this.#send(action, { ...wishes, draft: this.draft })));
  }

  #send(action, message) {
    return post(action, JSON.stringify(message));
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
        if (error instanceof Problem) emit(this, "message", { text: error.message, problem: true });
        else reportError(error);
      })
      .then(() => {
        if (--this.#waiting === 0 && this.check) emit(this, "settled");
      });
    return this.#queue;
  }

  #recall() {
    try {
      return JSON.parse(localStorage.getItem(this.#key));
    } catch {
      return null;
    }
  }

  #remember(draft) {
    try {
      if (draft) localStorage.setItem(this.#key, JSON.stringify(draft));
      else localStorage.removeItem(this.#key);
    } catch {
      emit(this, "message", {
        text: t("This browser cannot keep the draft. Save it before you leave."),
        problem: true,
      });
    }
  }
}

function unlessRejected(error) {
  if (error.status !== 400) throw error;
  return null;
}

// Holds the draft: what the player has chosen. The server fills in the rest, and says what is wrong.

import { emit } from "../dom.js";
import { attempt } from "../requests.js";
import { recall, remember } from "../storage.js";
import { t } from "../words.js";

const TYPING_MILLISECONDS = 350;
const MOST_UNDOS = 50;

export class Editor extends EventTarget {
  /** What the server last showed. It stays while the draft has a `problem` that leaves nothing to show. */
  view = null;
  problem = null;
  #accepted;
  #history = [];
  #typedIn = null;
  #timer = 0;
  #edits = 0;
  #checked = -1;
  #checking = null;
  #first;
  #storageKey;

  constructor({ address, key, draft }, choices) {
    super();
    Object.assign(this, { address, key, choices });
    this.draft = this.#accepted = this.#first = draft;
    this.#storageKey = `character/${key}`;
  }

  get busy() {
    return this.#checked !== this.#edits;
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  /** Goes on with the work that this browser has kept, and says whether there was any. */
  async open() {
    const kept = this.#recall();
    for (const draft of kept ? [kept.accepted, kept.draft] : []) {
      if (!this.view || JSON.stringify(draft) !== JSON.stringify(kept.accepted)) await this.#show(draft);
    }
    if (this.view?.sheet) {
      if (this.problem) this.#history.push(this.#accepted);
      return true;
    }
    await this.#show(this.#first);
    return false;
  }

  /** `edit` changes a copy of the draft. Keystrokes in one field are one step to undo, and are checked after a pause. */
  change(edit) {
    const field = document.activeElement?.matches("input:is(:not([type]), [type=number])") && document.activeElement;
    const typing = globalThis.event?.type === "input" && field;
    if (!typing || typing !== this.#typedIn) this.#history = [...this.#history.slice(-MOST_UNDOS), this.draft];
    this.#typedIn = typing;
    const draft = structuredClone(this.draft);
    edit(draft);
    this.#set(draft, typing ? TYPING_MILLISECONDS : 0);
  }

  replace(draft) {
    this.#history.push(this.draft);
    this.#typedIn = null;
    this.#set(draft, 0);
  }

  reset() {
    this.replace(this.#first);
  }

  undo() {
    this.#typedIn = null;
    if (this.canUndo) this.#set(this.#history.pop(), 0);
  }

  /** Once the character is saved. */
  forget() {
    remember(this.#storageKey, null);
  }

  /** Resolves when the server has seen every change. */
  settle() {
    clearTimeout(this.#timer);
    this.#checking ??= this.#check().finally(() => {
      this.#checking = null;
    });
    return this.#checking;
  }

  post(action, more = {}) {
    return attempt(`${this.address}/${action}`, { draft: this.draft, ...more });
  }

  retry() {
    this.#edits++;
    return this.settle();
  }

  #show(draft) {
    this.draft = draft;
    return this.retry();
  }

  #set(draft, delay) {
    this.draft = draft;
    this.#edits++;
    this.#remember();
    emit(this, "changed");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.settle(), delay);
  }

  async #check() {
    while (this.busy) {
      const edits = this.#edits;
      const reply = await this.post("check");
      if (edits !== this.#edits) continue;
      this.#checked = edits;
      Object.assign(this, { problem: reply.problem, unreachable: reply.unreachable });
      if (reply.view) {
        this.view = { ...this.view, ...reply.view };
        this.draft = reply.draft;
        if (!reply.problem) this.#accepted = reply.draft;
        if (this.canUndo) this.#remember();
      }
      emit(this, "changed");
    }
  }

  #recall() {
    const kept = recall(this.#storageKey);
    // A character that has been changed elsewhere since must not be overwritten by an old draft.
    return JSON.stringify(kept?.first) === JSON.stringify(this.#first) ? kept : null;
  }

  #remember() {
    if (!remember(this.#storageKey, { draft: this.draft, accepted: this.#accepted, first: this.#first }))
      emit(this, "message", t("This browser cannot keep the draft. Save it before you leave."));
  }
}

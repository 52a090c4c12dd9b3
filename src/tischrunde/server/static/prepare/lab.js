// Starts the lab's runs on the server and follows them. It tells of any change with a "news" event.

import { emit } from "../dom.js";
import { attempt, Problem, request } from "../requests.js";
import { recall, remember } from "../storage.js";
import { base } from "../words.js";

const POLL_MS = 1000;

export const runAddress = (id) => `${base}/prepare/lab/${id}`;

export class Lab extends EventTarget {
  /** The run that is under way, and the last one that has a verdict. */
  running = null;
  result = null;
  problem = null;
  starting = false;
  #editor;
  #timer = 0;

  constructor(editor) {
    super();
    this.#editor = editor;
    addEventListener("pagehide", () => this.running && navigator.sendBeacon(`${runAddress(this.running.id)}/leave`));
  }

  /** Whether the run is of the scenario as it stands now. */
  isCurrent(run) {
    return run.fingerprint === this.#editor.check.lab?.fingerprint;
  }

  /** The result, if it is of the scenario as it stands now. */
  get current() {
    return this.result && this.isCurrent(this.result) ? this.result : null;
  }

  /** How long so many matches take, at the pace that was measured for this very scenario. Null without one. */
  secondsFor(matches) {
    const pace = this.current?.pace;
    return pace?.each ? pace.toStart + matches * pace.each : null;
  }

  /** Picks up what this browser saw before a reload. */
  async resume() {
    if (!this.#editor.check) return;
    for (const id of recall("lab/runs") ?? []) {
      const run = await attempt(runAddress(id));
      if (!this.running && (run.state === "running" || (run.state === "done" && this.isCurrent(run)))) this.#learn(run);
    }
  }

  /** It ends after so many `matches` or `seconds`, and adds to the result if that still applies. */
  check({ matches, seconds }) {
    return this.#editor.submit("lab", { matches, seconds, after: this.result?.id }, (answer) => this.#start(answer));
  }

  search() {
    if (!this.starting) this.#start(request(`${runAddress(this.result.id)}/search`, {}));
  }

  async cancel() {
    const { id } = this.running;
    this.#follow(id, await attempt(`${runAddress(id)}/cancel`, {}));
  }

  /** The proposal's own matches become the verdict. Gives a function that undoes it all, or null if it failed. */
  async takeOver() {
    const search = this.result;
    const address = runAddress(search.proposed);
    const [proposed, places] = await Promise.all([request(address), request(`${address}/places`)]);
    const { map, npcs, treasures } = this.#editor.draft;
    await this.#editor.change((draft) => void (this.isCurrent(search) && Object.assign(draft, places)));
    if (!this.isCurrent(proposed)) return null;
    this.#learn(proposed);
    return async () => {
      await this.#editor.change((draft) => void Object.assign(draft, { map, npcs, treasures }));
      this.#learn(search);
    };
  }

  async #start(answer) {
    Object.assign(this, { starting: true, problem: null });
    emit(this, "news");
    const run = await answer.catch((error) => {
      if (!(error instanceof Problem)) throw error;
      return { problem: error.message };
    });
    this.starting = false;
    this.#learn(run);
  }

  /** A server that does not answer may come back, so the run is given up only when it says so. */
  #follow(id, answer) {
    if (this.running?.id === id)
      this.#learn(answer.unreachable ? { ...this.running, problem: answer.problem } : answer);
  }

  #learn(run) {
    this.problem = run.problem;
    this.running = run.state === "running" ? run : null;
    if (run.state === "done") this.result = run;
    remember("lab/runs", [this.result?.id, this.running?.id].filter(Boolean));
    clearTimeout(this.#timer);
    if (this.running)
      this.#timer = setTimeout(async () => this.#follow(run.id, await attempt(runAddress(run.id))), POLL_MS);
    emit(this, "news");
  }
}

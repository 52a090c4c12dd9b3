import { html } from "../dom.js";
import { t } from "../words.js";

class LogPanel extends HTMLElement {
  #following = true;
  #turn = null;

  connectedCallback() {
    this.addEventListener("scroll", () => {
      this.#following = this.scrollHeight - this.scrollTop - this.clientHeight < 60;
    });
    new ResizeObserver(() => this.#following && this.scrollToEnd()).observe(this);
  }

  /** It follows new lines unless the reader has scrolled up. */
  add(events) {
    for (const event of events) {
      // A turn that begins unseen is not announced, so its heading comes when the NPC does.
      if (event.acting && event.actor !== this.#turn)
        this.#line({ ...event, kind: "turn", text: t("{actor}’s turn", { actor: event.who.name }) });
      if (event.text) this.#line(event);
    }
    if (this.#following) this.scrollToEnd();
  }

  #line({ kind, actor, text, detail, who }) {
    if (kind === "turn" || kind === "round") this.#turn = actor;
    this.append(html("p", { "data-kind": kind, "data-side": who?.side }, text, detail && html("small", {}, detail)));
  }

  scrollToEnd() {
    this.scrollTop = this.scrollHeight;
  }
}

customElements.define("log-panel", LogPanel);

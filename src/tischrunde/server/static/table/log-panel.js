import { html } from "../dom.js";

class LogPanel extends HTMLElement {
  #following = true;

  connectedCallback() {
    this.addEventListener("scroll", () => {
      this.#following = this.scrollHeight - this.scrollTop - this.clientHeight < 60;
    });
    new ResizeObserver(() => this.#following && this.scrollToEnd()).observe(this);
  }

  /** It follows new lines unless the reader has scrolled up. */
  add(events) {
    for (const { kind, text, detail, who } of events) {
      if (text)
        this.append(
          html("p", { "data-kind": kind, "data-side": who?.side }, text, detail && html("small", {}, detail)),
        );
    }
    if (this.#following) this.scrollToEnd();
  }

  scrollToEnd() {
    this.scrollTop = this.scrollHeight;
  }
}

customElements.define("log-panel", LogPanel);

import { emit, html, portrait, setChildren } from "../dom.js";

class OrderBar extends HTMLElement {
  show(order, turn) {
    const entry = (figure) => {
      const attributes = {
        type: "button",
        "data-id": figure.id,
        "data-health": figure.health,
        "data-seen": figure.seen,
      };
      return html(
        "button",
        { ...attributes, onclick: () => emit(this, "pick", figure.id) },
        portrait(figure),
        figure.name,
        figure.letter && html("small", {}, figure.letter),
      );
    };
    setChildren(this, order.map(entry));
    this.setActive(turn);
  }

  setActive(id) {
    for (const entry of this.children) {
      entry.setAttribute("aria-current", String(entry.dataset.id === id));
      if (entry.dataset.id === id) this.scrollLeft = entry.offsetLeft - this.offsetLeft - this.clientWidth / 3;
    }
  }
}

customElements.define("order-bar", OrderBar);

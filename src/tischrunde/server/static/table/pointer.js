// Any square of the board, by a tap or by the arrow keys: to look at it, to ping it, or for a ruling.

import { $, showText } from "../dom.js";
import { ARROWS } from "../map/squares.js";

export class Pointer {
  #cursor = null;
  #settle = null;

  /** `restore` puts back the marks that the cursor has replaced. */
  constructor(stage, restore) {
    Object.assign(this, { stage, restore });
  }

  get asking() {
    return Boolean(this.#settle);
  }

  /** Gives the next square that is picked, or null. */
  ask(prompt) {
    this.settle(null);
    showText($("#banner"), prompt);
    this.stage.board.mark({});
    this.stage.board.focus({ preventScroll: true });
    return new Promise((resolve) => {
      this.#settle = resolve;
    });
  }

  settle(square) {
    if (!this.asking) return;
    this.#settle(square);
    this.#settle = null;
    $("#banner").hidden = true;
    this.restore();
  }

  press({ key }) {
    const { board, view } = this.stage;
    const { width, height } = board.board;
    const from = this.#cursor ?? board.squareOf(view.turn) ?? [width >> 1, height >> 1];
    if (key === "Enter") return this.settle(from);
    const squares = board.squaresAt(
      [width, height].map((size, axis) => Math.min(Math.max(from[axis] + ARROWS[key][axis], 0), size - 1)),
    );
    [this.#cursor] = squares;
    board.mark({ cursor: this.#cursor });
    board.camera.follow(this.#cursor);
    this.stage.inspect({ squares });
  }
}

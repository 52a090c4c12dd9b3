// Pans and zooms an SVG by mouse, wheel and touch, and tells taps from drags.

const MARGIN = 0.9;
const MAX_SCALE = 110;
const TOUCHABLE_SCALE = 34;
const READABLE_SCALE = 22;
const DRAG_PIXELS = 7;

export class Camera {
  #pointers = new Map();
  #dragged = 0;
  #glide = 0;
  #fitted = false;

  /** Buttons lie over the `covered` pixels at the right, so the map can be moved clear of those. */
  constructor(element, { width, height, covered = 0 }, onTap) {
    Object.assign(this, { element, width, height, covered });
    this.fit();
    if (this.scale < READABLE_SCALE) this.zoom(TOUCHABLE_SCALE / this.scale);
    element.addEventListener("pointerdown", (event) => {
      if (!this.#pointers.size) this.#dragged = 0;
      this.#pointers.set(event.pointerId, [event.clientX, event.clientY]);
      element.setPointerCapture(event.pointerId);
    });
    element.addEventListener("pointermove", (event) => this.#drag(event));
    element.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    element.addEventListener("pointerup", (event) => {
      const wasDown = this.#pointers.delete(event.pointerId);
      if (wasDown && this.#dragged < DRAG_PIXELS) onTap(this.#toBoard(event.clientX, event.clientY));
    });
    element.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15, this.#toBoard(event.clientX, event.clientY));
    });
    new ResizeObserver(() => (this.#fitted ? this.fit() : this.#apply())).observe(element.parentElement);
  }

  fit() {
    cancelAnimationFrame(this.#glide);
    this.centre = [(this.width - MARGIN / 2) / 2, (this.height - MARGIN / 2) / 2];
    this.scale = this.#fitScale();
    this.#fitted = true;
    this.#apply();
  }

  zoom(factor, anchor = this.centre) {
    const scale = Math.min(Math.max(this.scale * factor, this.#fitScale()), MAX_SCALE);
    this.centre = this.centre.map((value, axis) => anchor[axis] + ((value - anchor[axis]) * this.scale) / scale);
    this.scale = scale;
    this.#fitted = false;
    this.#apply();
  }

  /** Brings a square to the middle if it is near the edge or beyond, or `always`. */
  follow(square, { always = false, smooth = true } = {}) {
    const goal = square.slice(0, 2).map((value) => value + 0.5);
    const inView = this.#span().every((span, axis) => Math.abs(goal[axis] - this.centre[axis]) < span / 2 - 1.5);
    if (this.#fitted || this.#pointers.size || (inView && !always)) return;
    cancelAnimationFrame(this.#glide);
    const [from, started] = [this.centre, performance.now()];
    const frame = () => {
      const progress = smooth ? Math.min((performance.now() - started) / 280, 1) : 1;
      this.centre = from.map((value, axis) => value + (goal[axis] - value) * progress * (2 - progress));
      this.#apply();
      if (progress < 1) this.#glide = requestAnimationFrame(frame);
    };
    frame();
  }

  #drag(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before) return;
    const now = [event.clientX, event.clientY];
    const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    this.#pointers.set(event.pointerId, now);
    this.#dragged += other ? DRAG_PIXELS : distance(before, now);
    if (this.#dragged < DRAG_PIXELS) return;
    cancelAnimationFrame(this.#glide);
    if (other) {
      this.zoom(distance(now, other) / (distance(before, other) || 1), this.#toBoard(...other));
    } else {
      this.centre = this.centre.map((value, axis) => value - (now[axis] - before[axis]) / this.scale);
      this.#apply();
    }
  }

  #span() {
    const box = this.element.parentElement.getBoundingClientRect();
    return [box.width / this.scale, box.height / this.scale];
  }

  #fitScale() {
    const box = this.element.parentElement.getBoundingClientRect();
    const clear = box.width - this.covered;
    return Math.max(Math.min(clear / (this.width + MARGIN * 1.5), box.height / (this.height + MARGIN * 1.5)), 1);
  }

  #toBoard(x, y) {
    const point = new DOMPoint(x, y).matrixTransform(this.element.getScreenCTM().inverse());
    return [point.x, point.y];
  }

  #apply() {
    const span = this.#span();
    this.centre = [this.width + this.covered / this.scale, this.height].map((size, axis) => {
      const [least, most] = [span[axis] / 2 - MARGIN, size + MARGIN / 2 - span[axis] / 2];
      return least > most ? (least + most) / 2 : Math.min(Math.max(this.centre[axis], least), most);
    });
    const corner = this.centre.map((value, axis) => value - span[axis] / 2);
    this.element.setAttribute("viewBox", `${corner.join(" ")} ${span.join(" ")}`);
  }
}

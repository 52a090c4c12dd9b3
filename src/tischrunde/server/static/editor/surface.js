// Turns mouse, finger and keyboard into strokes. Whatever is no stroke goes on to the camera.

import { setChildren, svg } from "../dom.js";
import { Camera } from "../map/camera.js";
import { ARROWS, squareName } from "../map/squares.js";
import { sizeOf, squareAt } from "./areas.js";
import { distance } from "./lines.js";
import { drawMark } from "./scene.js";
import { mirrored, settings, TOOLS } from "./tools.js";

const DRAG_PIXELS = 7;

export class Surface {
  #stroke = null;
  /** The last event of the pointer that draws. */
  #pointer = null;
  #passed = new Set();
  #cursor = [0.5, 0.5];

  /** `onStroke` gets the marks of a finished stroke and of its mirror images. */
  constructor(root, work, onStroke) {
    const [map, overlay, whereabouts] = ["#map", "#overlay", "#whereabouts"].map((id) => root.querySelector(id));
    Object.assign(this, { work, onStroke, map, overlay, whereabouts });
    const [width, height] = sizeOf(work.sketch);
    this.camera = new Camera(map, { width, height }, () => {});
    // The stroke has an svg of its own, so that the map is not painted anew at each move.
    const follow = () => overlay.setAttribute("viewBox", map.getAttribute("viewBox"));
    new MutationObserver(follow).observe(map, { attributeFilter: ["viewBox"] });
    this.camera.fit();
    const listen = (type, handle) =>
      root.addEventListener(type, (event) => event.target.closest("#map") && handle(event), true);
    listen("pointerdown", (event) => this.#down(event));
    listen("pointermove", (event) => this.#move(event));
    listen("pointerup", (event) => this.#up(event));
    listen("pointercancel", (event) => this.#up(event));
    map.addEventListener("pointerleave", () => this.#stroke || this.#preview(null));
    map.addEventListener("contextmenu", (event) => event.preventDefault());
    map.addEventListener("keydown", (event) => this.#press(event));
    map.addEventListener("keyup", ({ key }) => key === "Shift" && !this.#pointer && this.#finish());
    map.addEventListener("blur", () => this.#pointer || this.#cancel());
    root.querySelector("#zoom-in").addEventListener("click", () => this.camera.zoom(1.5));
    root.querySelector("#zoom-out").addEventListener("click", () => this.camera.zoom(1 / 1.5));
    root.querySelector("#zoom-fit").addEventListener("click", () => this.camera.fit());
  }

  frame(always = false) {
    const [width, height] = sizeOf(this.work.sketch);
    if (!always && this.camera.width === width && this.camera.height === height) return;
    Object.assign(this.camera, { width, height }).fit();
  }

  #down(event) {
    if (this.#passed.has(event.pointerId)) return;
    if (event.button === 0 && TOOLS[settings.tool].mark && !this.#pointer && this.#passed.size === 0) {
      event.stopPropagation();
      this.map.setPointerCapture(event.pointerId);
      this.#pointer = event;
      this.#stroke = { points: [this.#pointOf(event)], isTap: true };
      return this.#preview(this.#stroke);
    }
    this.#passed.add(event.pointerId);
    const first = this.#pointer;
    this.#cancel();
    if (!first) return;
    // A second finger makes the stroke a pinch, for which the camera must learn of the first.
    const { pointerId, clientX, clientY } = first;
    this.#passed.add(pointerId);
    this.map.dispatchEvent(new PointerEvent("pointerdown", { pointerId, clientX, clientY }));
  }

  #move(event) {
    const point = this.#pointOf(event);
    if (event.pointerId === this.#pointer?.pointerId) {
      this.#pointer = event;
      const { points, isTap } = this.#stroke;
      if (isTap && distance(points[0], point) * this.camera.scale < DRAG_PIXELS) return;
      this.#stroke = { points: [...points, point], isTap: false };
      this.#preview(this.#stroke);
    } else if (!this.#stroke && this.#passed.size === 0) {
      this.#preview({ points: [point], isTap: true });
    }
  }

  #up(event) {
    this.#passed.delete(event.pointerId);
    if (event.pointerId !== this.#pointer?.pointerId) return;
    if (event.type === "pointerup") this.#finish();
    else this.#cancel();
  }

  #press(event) {
    if (event.key === "Escape") return this.#cancel();
    const arrow = ARROWS[event.key];
    if (this.#pointer || !(arrow || event.key === "Enter")) return;
    event.preventDefault();
    const { grid } = TOOLS[settings.tool];
    const [step, inset] = { corners: [1, 0], halves: [0.5, 0] }[grid] ?? [1, 0.5];
    const moved = (by) =>
      sizeOf(this.work.sketch).map((size, axis) => {
        const value = (Math.floor((this.#cursor[axis] - inset) / step) + by[axis]) * step + inset;
        return Math.min(Math.max(value, inset), size - inset);
      });
    const from = moved([0, 0]);
    this.#cursor = moved(arrow ?? [0, 0]);
    this.camera.follow(this.#cursor.map(Math.floor));
    const tap = { points: [this.#cursor], isTap: true };
    if (!arrow) {
      this.#stroke ??= tap;
      this.#finish();
    } else if (event.shiftKey) {
      this.#stroke = { points: [...(this.#stroke?.points ?? [from]), this.#cursor], isTap: false };
    }
    this.#preview(this.#stroke ?? tap);
    this.overlay.append(svg("circle", { class: "eye", cx: this.#cursor[0], cy: this.#cursor[1], r: 0.14 }));
  }

  #finish() {
    const marks = this.#stroke && this.#marks(this.#stroke, true);
    this.#cancel();
    if (marks?.length > 0) this.onStroke(marks);
  }

  #cancel() {
    [this.#stroke, this.#pointer] = [null, null];
    this.#preview(null);
  }

  #marks(stroke, isFinal) {
    const [{ sketch }, { mark, apply }] = [this.work, TOOLS[settings.tool]];
    if (!mark || (stroke.isTap && stroke.points[0].isOff)) return [];
    return (apply ? mirrored(sketch, stroke) : [stroke]).map((image) => mark(sketch, image, isFinal));
  }

  #preview(stroke) {
    const marks = stroke ? this.#marks(stroke, false) : [];
    setChildren(
      this.overlay,
      marks.map((mark) => drawMark(mark, "stroke")),
    );
    this.whereabouts.value = stroke ? squareName(squareAt(this.work.sketch, stroke.points.at(-1))) : "";
  }

  /** Kept on the map. It `isOff` if the pointer is far from it. */
  #pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.map.getScreenCTM().inverse());
    const point = sizeOf(this.work.sketch).map((size, axis) => Math.min(Math.max([x, y][axis], 0.001), size - 0.001));
    return Object.assign(point, { isOff: distance(point, [x, y]) > 0.5 });
  }
}

// Uploads a map file. For a plain picture, the host first lines up the grid.

import { html, svg } from "../dom.js";
import { dialog, fileButton, labelled, numberField } from "../forms.js";
import { Camera } from "../map/camera.js";
import { t } from "../words.js";
import { post } from "./work.js";

const VIEW_UNITS = 60;
const MOST_SHOWN_PIXELS = 4096;

const sketchOf = ({ sketch, warnings, guesses }) => ({
  ...sketch,
  notes: warnings.length > 0 ? { warnings, guesses } : null,
});

export async function askForFile(choices, start) {
  const chooser = html("input", { type: "file", class: "unseen" });
  let [file, answer] = [null, null];
  chooser.addEventListener("change", () => chooser.files.length > 0 && chooser.form.requestSubmit());
  const isDone = await dialog({
    title: t("Import a map"),
    body: [
      html(
        "p",
        {},
        t(
          "Universal VTT (.dd2vtt, .uvtt, .df2vtt), a Watabou dungeon (.json), a picture (PNG, JPEG, WebP) or a tischrunde map (.toml), of up to 100 MB.",
        ),
      ),
      fileButton(t("Choose a file"), chooser, "primary"),
    ],
    async submit() {
      [file] = chooser.files;
      chooser.value = "";
      // A server that refuses in mid-upload looks to the browser like one that has stopped.
      if (file.size > choices.maxBytes)
        return t("The file is larger than the limit of {limit} MB.", { limit: choices.maxBytes / 1e6 });
      try {
        answer = await post("editor/import", file);
      } catch ({ message }) {
        return message;
      }
    },
  });
  if (!isDone) return;
  if (answer.grid) await lineUp(file, answer, start);
  else await start(sketchOf(answer));
}

/** The grid is in pixels of the uploaded picture, which is shown from the file itself. */
async function lineUp(file, first, start) {
  const [width, height] = first.pictureSize;
  const shrink = Math.min(MOST_SHOWN_PIXELS / Math.max(width, height), 1);
  const shown = { resizeWidth: Math.ceil(width * shrink), resizeHeight: Math.ceil(height * shrink) };
  const bitmap = await createImageBitmap(file, shown).catch(() => null);
  const rounded = (value) => Math.round(value * 100) / 100;
  const decimal = (value, least) =>
    numberField(rounded(value), least, Math.max(width, height), { step: "any", inputmode: "decimal", required: true });
  const [pixels, columns] = [decimal(first.grid.pixels, 1), decimal(width / first.grid.pixels, 0.1)];
  const offsets = first.grid.offset.map((value) => decimal(value < 0 ? value + first.grid.pixels : value, 0));
  const [canvas, pad] = [html("canvas"), svg("svg", { "aria-hidden": "true" })];
  const unit = Math.max(width, height) / VIEW_UNITS;
  let size = first.grid.pixels;
  const offset = () => offsets.map(({ value }) => Number(value));

  function draw() {
    const { x, y, width: across, height: down } = pad.viewBox.baseVal;
    Object.assign(canvas, {
      width: canvas.clientWidth * devicePixelRatio,
      height: canvas.clientHeight * devicePixelRatio,
    });
    const [pen, scale] = [canvas.getContext("2d"), canvas.width / (across * unit)];
    if (!(across * down > 0)) return;
    pen.setTransform(scale, 0, 0, scale, -x * unit * scale, -y * unit * scale);
    if (bitmap) pen.drawImage(bitmap, 0, 0, width, height);
    if (!(size * scale >= 2)) return;
    const [left, top] = offset();
    for (let at = left % size; at <= width; at += size) pen.rect(at, 0, 0, height);
    for (let at = top % size; at <= height; at += size) pen.rect(0, at, width, 0);
    pen.moveTo(left + size / 5, top);
    pen.arc(left, top, size / 5, 0, 2 * Math.PI);
    for (const [strokeStyle, thickness] of [
      ["#0008", 2.5],
      ["#ff4fd8", 1],
    ]) {
      Object.assign(pen, { strokeStyle, lineWidth: (thickness * devicePixelRatio) / scale }).stroke();
    }
  }
  const resize = (value, ...others) => {
    if (!(value >= 1 && value < Infinity)) return;
    size = value;
    for (const other of others) other.value = rounded(other === pixels ? size : width / size);
    draw();
  };
  pixels.addEventListener("input", () => resize(Number(pixels.value), columns));
  columns.addEventListener("input", () => resize(width / columns.value, pixels));
  for (const each of offsets) each.addEventListener("input", draw);
  const nudge = (label, name, by) =>
    html(
      "button",
      { type: "button", "aria-label": name, onclick: () => resize(rounded(size + by), pixels, columns) },
      label,
    );

  const closed = dialog({
    title: t("Line up the grid"),
    kind: "roomy",
    body: [
      html("div", { class: "lining" }, canvas, pad),
      html(
        "p",
        { class: "muted" },
        t("Zoom in and tap a corner of the picture’s own grid. Then set the size until the lines match everywhere."),
      ),
      html("div", { class: "row" }, [
        labelled(t("Columns"), columns),
        labelled(t("Pixels a square"), pixels),
        nudge("−", t("Smaller squares"), -0.1),
        nudge("+", t("Larger squares"), 0.1),
      ]),
      html(
        "div",
        { class: "row" },
        labelled(t("Corner from the left"), offsets[0]),
        labelled(t("Corner from the top"), offsets[1]),
      ),
    ],
    action: t("Use this grid"),
    submit() {
      const [left, top] = offset().map((value) => value % size);
      return post("editor/import", file, { pixels: size, left, top }).then(
        (answer) => start(sketchOf(answer)),
        ({ message }) => message,
      );
    },
  });
  const setCorner = (point) => {
    for (const [axis, each] of offsets.entries())
      each.value = Math.round(Math.min(Math.max(point[axis] * unit, 0), [width, height][axis]));
    draw();
  };
  new MutationObserver(draw).observe(pad, { attributeFilter: ["viewBox"] });
  new Camera(pad, { width: width / unit, height: height / unit }, setCorner).fit();
  await closed;
  bitmap?.close();
}

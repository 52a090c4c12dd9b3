// A match afterwards, turn by turn, as any side saw it.

import { $ } from "../dom.js";
import { ARROWS } from "../map/squares.js";
import { attempt } from "../requests.js";
import { t } from "../words.js";
import { Pointer } from "./pointer.js";
import { Stage } from "./stage.js";

const stage = new Stage();
const pointer = new Pointer(stage, () => {});
const [viewer, slider, play] = ["#viewer", "[type=range]", "#play"].map($);
const PAUSE_MS = 500;

let frames = [];
/** Counts what the reader has asked for, so that a slow reply or a running animation gives way to the next. */
let wish = 0;

async function load(path) {
  const reply = await attempt(`${location.pathname}/${viewer.value}${path}`);
  stage.showProblem(reply.unreachable ? t("The server does not answer.") : reply.problem);
  return reply.problem ? null : reply;
}

function interrupt() {
  play.setAttribute("aria-pressed", "false");
  stage.playback.skipping = true;
  return ++wish;
}

let animation = Promise.resolve();

async function show(index, mine, animated) {
  slider.value = index;
  $("output").textContent = frames[index].label;
  slider.ariaValueText = frames[index].label;
  const [frame] = await Promise.all([load(`/${index}`), animation]);
  if (!frame || mine !== wish) return false;
  if (animated) {
    stage.playback.skipping = false;
    animation = stage.playback.play(frames[index].events);
    await animation;
  } else stage.showLog(frames.slice(0, index + 1).flatMap(({ events }) => events));
  if (mine === wish) stage.show(frame);
  return mine === wish;
}

const jump = (index) => show(Math.min(Math.max(index, 0), frames.length - 1), interrupt(), false);

async function changeViewer() {
  const mine = interrupt();
  const timeline = await load("");
  if (!timeline || mine !== wish) return;
  stage.team = viewer.value;
  stage.setUp(timeline);
  // There is nothing to aim at here, so even a phone begins with the whole map.
  if (!frames.length) stage.board.camera.fit();
  frames = timeline.frames;
  slider.max = frames.length - 1;
  jump(slider.valueAsNumber);
}

async function togglePlay() {
  const playing = play.ariaPressed === "true";
  const last = frames.length - 1;
  if (!(await jump(playing || slider.valueAsNumber < last ? slider.valueAsNumber : 0)) || playing) return;
  const mine = wish;
  play.setAttribute("aria-pressed", "true");
  while (mine === wish && slider.valueAsNumber < last && (await show(slider.valueAsNumber + 1, mine, true))) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
  if (mine === wish) interrupt();
}

viewer.addEventListener("change", changeViewer);
slider.addEventListener("input", () => jump(slider.valueAsNumber));
play.addEventListener("click", togglePlay);
$("#back").addEventListener("click", () => jump(slider.valueAsNumber - 1));
$("#forward").addEventListener("click", () => jump(slider.valueAsNumber + 1));
stage.board.addEventListener("pick", ({ detail }) => stage.inspect(detail));
stage.board.addEventListener("keydown", (event) => {
  if (!ARROWS[event.key]) return;
  event.preventDefault();
  pointer.press(event);
});
changeViewer();

import { $, setChildren } from "./dom.js";
import { drawSetting, drawTreasures } from "./map/picture.js";
import { tell } from "./message.js";
import { upload } from "./requests.js";
import { base } from "./words.js";

// A map is drawn only when it comes near the screen, so that a long list opens quickly.
const watcher = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      const picture = JSON.parse(target.dataset.picture);
      setChildren(target, drawSetting(picture), drawTreasures(picture.treasures));
      watcher.unobserve(target);
    }
  },
  { rootMargin: "300px" },
);

for (const picture of document.querySelectorAll("[data-picture]")) watcher.observe(picture);

// The page that shows while the server starts has no list of tables.
$("#import")?.addEventListener("change", async ({ target }) => {
  const reply = await upload(`${base}/tables/import`, target);
  if (reply?.address) location.assign(reply.address);
  else if (reply) tell({ text: reply.problem, problem: true });
});

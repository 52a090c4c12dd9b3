// The host's page of a table: copies links, and shows who has joined.

import { $, copyFrom, showText } from "./dom.js";
import { t } from "./words.js";

const REFRESH_MS = 3000;

document.addEventListener("click", async ({ target }) => {
  if (!target.dataset.copied) return;
  await copyFrom(target.closest(".link").querySelector("input[readonly]"));
  target.textContent = target.dataset.copied;
});

const shown = new Map([...document.querySelectorAll("[data-live]")].map((part) => [part.id, part.innerHTML]));

function troubleOf(reply) {
  if (reply?.status === 404) return t("This table has been deleted.");
  return reply?.ok ? null : t("The connection is lost. Trying again …");
}

async function refresh() {
  const reply = document.hidden ? null : await fetch(location.href).catch(() => null);
  if (!document.hidden) showText($("#connection"), troubleOf(reply));
  if (reply?.ok) {
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    for (const part of page.querySelectorAll("[data-live]")) {
      if (shown.get(part.id) === part.innerHTML) continue;
      shown.set(part.id, part.innerHTML);
      document.getElementById(part.id).replaceWith(part);
    }
  }
  setTimeout(refresh, REFRESH_MS);
}

setTimeout(refresh, REFRESH_MS);

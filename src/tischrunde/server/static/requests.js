// Asks the server, shows that the page is waiting, and turns any failure into a sentence.

import { html } from "./dom.js";
import { language, t } from "./words.js";

export class Problem extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** Its style lets it appear only once the wait is long enough to notice. */
function waitingSign(xhr, file) {
  if (!file) return html("div", { class: "waiting-bar" });
  const text = html("span", {}, t("Sending {file} …", { file: file.name }));
  const bar = html("progress", { max: file.size, value: 0, "aria-label": file.name });
  xhr.upload.onprogress = ({ loaded }) => Object.assign(bar, { value: loaded });
  xhr.upload.onload = () => {
    text.textContent = t("Reading {file} …", { file: file.name });
    bar.removeAttribute("value");
  };
  return html("div", { class: "message uploading", role: "status" }, text, bar);
}

/** Not by `fetch`, which cannot tell how far an upload has come. */
async function exchange(address, body, query) {
  const file = body instanceof File ? body : null;
  const xhr = Object.assign(new XMLHttpRequest(), { responseType: "blob" });
  const sign = waitingSign(xhr, file);
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(sign);
  const parameters = new URLSearchParams({ lang: language, ...(file && { name: file.name }), ...query });
  xhr.open(body ? "POST" : "GET", `${address}?${parameters}`);
  if (body && !file) xhr.setRequestHeader("Content-Type", "application/json");
  await new Promise((onloadend) => Object.assign(xhr, { onloadend }).send(file ?? (body && JSON.stringify(body))));
  sign.remove();
  const attached = xhr.getResponseHeader("Content-Disposition")?.match(/"(.+)"/)?.[1];
  try {
    return [attached ? { file: attached, content: xhr.response } : JSON.parse(await xhr.response.text()), xhr.status];
  } catch {
    const problem = file
      ? t("The file did not arrive. Is it very large, or has the server stopped?")
      : t("The server does not answer. Your work is kept.");
    return [{ problem, unreachable: true }, 0];
  }
}

/**
 * Posts `body`, which is data or a file, or gets the address if there is none. The answer has a `problem` if that
 * failed, and is `unreachable` if the server said nothing.
 */
export const attempt = async (address, body, query) => (await exchange(address, body, query))[0];

/** Like `attempt`, but throws a `Problem` if it fails. */
export async function request(address, body, query) {
  const [answer, status] = await exchange(address, body, query);
  if (status >= 200 && status < 300) return answer;
  throw new Problem(answer.problem, status);
}

/** Attempts to post the file that is chosen in `input`, and gives null without one. */
export async function upload(address, input) {
  const [file] = input.files;
  input.value = "";
  return file ? attempt(address, file) : null;
}

/** Hands an answer to the browser as a download. */
export function saveFile({ file, content }) {
  const href = URL.createObjectURL(new Blob([content], { type: content.type ?? "application/toml" }));
  html("a", { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

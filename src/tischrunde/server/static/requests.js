import { language, t } from "./words.js";

/** Posts the file chosen in `input`. Gives the reply, which has a `problem` if it failed, or null without a file. */
export async function upload(address, input) {
  const [file] = input.files;
  if (!file) return null;
  try {
    const query = new URLSearchParams({ lang: language, name: file.name });
    return await (await fetch(`${address}?${query}`, { method: "POST", body: file })).json();
  } catch {
    return { problem: t("The file did not arrive. Is it very large, or has the server stopped?") };
  } finally {
    input.value = "";
  }
}

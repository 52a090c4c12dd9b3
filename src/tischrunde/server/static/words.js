// The page's language. English is the catalogue's source language, so its catalogue is empty.

export const language = document.documentElement.lang;
/** The subpath under which the server is reached. */
export const base = document.documentElement.dataset.base;

const catalogue = await (await fetch(`${base}/words/${language}.json`)).json();

export const lengthText = (feet) =>
  language === "de" ? `${String((feet * 3) / 10).replace(".", ",")} m` : `${feet} ft`;

const plain = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replaceAll("ß", "ss")
    .replace(/[^\p{L}\p{N}/+ ]/gu, "");

/** Whether each word of the query is in one of the texts, whatever their case and accents. */
export function matches(query, ...texts) {
  const known = plain(texts.join(" "));
  return plain(query)
    .split(" ")
    .every((word) => known.includes(word));
}

export function t(template, values = {}) {
  return (catalogue[template] ?? template.split("::").at(-1)).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

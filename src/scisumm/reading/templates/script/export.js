// What a reader can take away. The table is that of `scisumm summarize --csv`.

import { citances, isChecked, isMatched, sentences, settings, spanOf } from "./data.js";
import { announce, findAll, make } from "./dom.js";

export const summaryText = () =>
  findAll("#summary .prose")
    .map((one) => `${one.textContent}\n`)
    .join("");

function row(one) {
  const cited = spanOf(one).map((id) => sentences.get(id));
  const checked = isChecked(one);
  const matched = isMatched(one);
  return [
    ...[one.number, one.paper, one.year, one.section, one.link, one.marker, one.text],
    matched ? "yes" : "no",
    matched && !checked ? one.confidence : "",
    matched ? one.facets.join(" ") : "",
    spanOf(one).join(" "),
    cited[0]?.section ?? "",
    cited.map((sentence) => sentence.text).join(" "),
  ];
}

export function tableText(some, separator) {
  const cell = (value) => {
    // A spreadsheet would run a cell that starts like a formula.
    const text = String(value).replace(/^(?=[=+@-])/, "'");
    return text.includes(separator) || text.includes('"')
      ? `"${text.replaceAll('"', '""')}"`
      : text;
  };
  const rows = [settings.columns, ...some.map(row)];
  return rows.map((cells) => `${cells.map(cell).join(separator)}\r\n`).join("");
}

// Facets and the summary stay out, since the page offers no way to check them.
export function labelsText(onlyChecked) {
  const paper = {
    id: `${settings.id}-${settings.digest}`,
    title: settings.title,
    sentences: [...sentences.values()].map(({ id, section, text }) => ({ id, section, text })),
    citances: citances.map((one) => {
      const checked = !onlyChecked || isChecked(one);
      const span = checked ? spanOf(one) : [];
      const label = { span, checked, ...(checked && { matched: span.length > 0 }) };
      return { text: one.text, citing_paper: one.paper, marker: one.marker, ...label };
    }),
  };
  return `${JSON.stringify(paper)}\n`;
}

export function download(ending, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", {
    href,
    download: `${settings.id.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "paper"}-${ending}`,
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// The newer clipboard API is refused in a notebook's frame.
export function copy(text) {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  announce(document.execCommand("copy") ? "Copied." : "This browser does not allow copying.");
  document.removeEventListener("copy", fill);
}

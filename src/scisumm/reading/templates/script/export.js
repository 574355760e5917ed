// What a reader can take away. The table is that of `scisumm summarize --csv`.

import { citances, isChecked, isMatched, sentences, settings, spanOf } from "./data.js";
import { findAll } from "./dom.js";
import { delimited, saveFile } from "./saving.js";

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
    one.support,
  ];
}

export const tableText = (some, separator) =>
  delimited([settings.columns, ...some.map(row)], separator);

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

export const download = (ending, text) => saveFile(settings.id, ending, text);

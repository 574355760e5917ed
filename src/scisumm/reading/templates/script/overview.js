// The overview of the citances that pass the filter, with the reader's corrections.
// `overview.py` has the same rules, for the terminal and for a page without its script.

import {
  certainty,
  describe,
  isMatched,
  placeOf,
  sentences,
  settings,
  spanOf,
  voteOf,
} from "./data.js";
import { counted, find, make } from "./dom.js";

// A paper cites a sentence unless all of its votes for it are wrong.
function expectedPapers({ id, citances }) {
  const misses = new Map();
  for (const one of citances) {
    const paper = one.paper || one;
    misses.set(paper, (misses.get(paper) ?? 1) * (1 - voteOf(one, id)));
  }
  return Number([...misses.values()].reduce((sum, miss) => sum + 1 - miss, 0).toFixed(9));
}

// The cited sentences, most cited first. Ties go by position.
export const rankedPassages = () =>
  [...sentences.values()]
    .filter((sentence) => sentence.citances.length)
    .map((sentence) => [sentence, expectedPapers(sentence)])
    .sort((a, b) => b[1] - a[1])
    .map(([sentence]) => sentence);

function citedBy(citances) {
  const first = new Map();
  for (const one of [...citances].sort((a, b) => certainty(b) - certainty(a))) {
    if (one.paper && !first.has(one.paper)) first.set(one.paper, one);
  }
  const names = [...first.values()]
    .slice(0, 3)
    .flatMap((one, i) => [
      i ? "; " : "By ",
      find(".by", one.element).cloneNode(true),
      one.yearAfterName,
    ]);
  const more = first.size > 3 && `; and ${first.size - 3} more`;
  return first.size && make("p", { className: "aside" }, ...names, more);
}

function showPassages(ranked) {
  const leading = ranked.filter((sentence) => sentence.canHead).slice(0, settings.most.passages);
  const items = leading.map((sentence) => {
    const label = [make("b", {}, describe(sentence.citances)), ` · ${placeOf(sentence)}`];
    return make(
      "li",
      {},
      make("a", { className: "aside", href: `#s${sentence.id}` }, ...label),
      make("p", { className: "prose" }, sentence.text),
      citedBy(sentence.citances),
    );
  });
  find("#most-cited ol").replaceChildren(...items);
  find("#most-cited ol").hidden = !items.length;
  find("#most-cited > .note").hidden = items.length > 0;
}

function tally(keys) {
  const counts = new Map();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

const total = (rows) => rows.reduce((sum, [, count]) => sum + count, 0);
const highest = (rows) => Math.max(...rows.map(([, count]) => count));
const bar = (side, share) => make("span", { className: "bar", style: `${side}:${100 * share}%` });

// A section is named by its first sentence. The least cited of too many are counted together.
function bySection(matched) {
  const best = matched.map((one) => sentences.get(spanOf(one)[0])).filter(Boolean);
  const counts = [...tally(best.map((sentence) => sentence.opening))].sort((a, b) => b[1] - a[1]);
  const room = settings.most.sections - (counts.length > settings.most.sections);
  const rows = counts.slice(0, room).sort(([a], [b]) => a.order - b.order);
  return counts.length > room ? [...rows, [null, total(counts.slice(room))]] : rows;
}

function showSections(rows) {
  const items = rows.map(([start, count]) =>
    make(
      "li",
      {},
      start
        ? make("a", { href: `#h${start.id}`, title: start.section }, start.section || "Text")
        : make("span", {}, "Other sections"),
      " ",
      make("span", { className: "track" }, bar("width", count / highest(rows))),
      " ",
      make("span", {}, String(count)),
    ),
  );
  find("#where").hidden = !rows.length;
  find("#where ul").replaceChildren(...items);
}

function byYear(matched) {
  const years = [...tally(matched.map((one) => Number(one.year)).filter(Boolean))];
  if (total(years) <= matched.length / 3) return [];
  const [first, last] = [Math.min, Math.max].map((end) => end(...years.map(([year]) => year)));
  const step = Math.ceil((last - first + 1) / settings.most.columns);
  const columns = [];
  for (let start = first; start <= last; start += step) {
    const end = Math.min(start + step - 1, last);
    const own = years.filter(([year]) => start <= year && year <= end);
    columns.push([end > start ? `${start}–${end}` : String(start), total(own)]);
  }
  return columns;
}

function showYears(columns) {
  const labels = columns.map(([years, count]) => `${years}: ${count}`);
  const bars = columns.map(([, count], i) => {
    const column = Object.assign(bar("height", count / highest(columns)), { title: labels[i] });
    if (count === highest(columns)) column.dataset.count = count;
    return column;
  });
  const ends = columns.filter((_, i) => i === 0 || i === columns.length - 1);
  find("#when").hidden = !columns.length;
  find("#when figcaption .note").textContent = `${counted(total(columns), "citance")} with a year`;
  find("#when .columns").replaceChildren(...bars);
  find("#when .columns").ariaLabel = labels.join(", ");
  find("#when .axis").replaceChildren(...ends.flatMap(([years]) => [make("span", {}, years), " "]));
}

export function showOverview(passing, ranked) {
  const matched = passing.filter(isMatched);
  showPassages(ranked);
  showSections(bySection(matched));
  showYears(byYear(matched));
}

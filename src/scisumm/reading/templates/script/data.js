// The paper and its citances, read from the page, with the reader's filter and corrections.

import { counted, find, findAll, recall, remember } from "./dom.js";

export const settings = JSON.parse(find("#settings").textContent);
export const storageKey = `scisumm-${settings.digest}`;

export const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

export const sentences = new Map(
  findAll(".sentence").map((element, order) => {
    const id = Number(element.dataset.n);
    const { section } = element.parentElement.parentElement.dataset;
    return [id, { id, order, element, section, text: element.textContent, citances: [] }];
  }),
);

function readCitance(element) {
  const [from, said, facts] = element.children;
  const [source] = from.children;
  const paper = "unnamed" in element.dataset ? "" : source.textContent;
  const year = find("time", from)?.textContent ?? "";
  return {
    element,
    number: Number(element.id.slice(1)),
    key: `${paper}\n${said.textContent}`,
    paper,
    year,
    section: find("i", from)?.textContent ?? "",
    link: source.getAttribute("href") ?? "",
    marker: element.dataset.marker ?? "",
    text: said.textContent,
    searched: fold(`${paper} ${year} ${said.textContent}`),
    status: element.className,
    confidence: element.dataset.p ?? "",
    facets: findAll("em", facts).map((facet) => facet.textContent),
    span: element.className === "unmatched" ? [] : numbers(element.dataset.span),
    guess: numbers(element.dataset.span),
  };
}

function numbers(text) {
  return text ? text.split(" ").map(Number) : [];
}

export const citances = findAll(".cards > li")
  .map(readCitance)
  .sort((a, b) => a.number - b.number);

// Corrections are stored under each citance's text, so that a new page of the same paper finds them.
// An empty span means that the citance cites no sentence of this paper.
let corrections = recall("localStorage", storageKey);
let isKept = true;
export const isChecked = (citance) => citance.key in corrections;
export const spanOf = (citance) => corrections[citance.key] ?? citance.span;
export const statusOf = (citance) => (isChecked(citance) ? "checked" : citance.status);
export const certainty = (citance) => (isChecked(citance) ? 1 : Number(citance.confidence));

// Returns whether the browser will keep it. Without a span, the prediction counts again.
export function correct(citance, span) {
  if (isKept) corrections = recall("localStorage", storageKey); // another tab may have added some
  if (span) corrections[citance.key] = span;
  else delete corrections[citance.key];
  isKept = remember("localStorage", storageKey, corrections);
  return isKept;
}

// Returns the citances that pass, and gives each sentence those of them that cite it.
export function applyFilter({ query, status, facet, section, from, to }) {
  const words = fold(query).split(/\s+/).filter(Boolean);
  const passing = citances.filter(
    (one) =>
      (!status || statusOf(one) === status) &&
      (!facet || one.facets.includes(facet)) &&
      (!section || one.section.toLowerCase() === section) &&
      (!from || one.year >= from) &&
      (!to || (one.year && one.year <= to)) &&
      words.every((word) => one.searched.includes(word)),
  );
  for (const sentence of sentences.values()) sentence.citances.length = 0;
  for (const one of passing) {
    for (const id of new Set(spanOf(one))) sentences.get(id).citances.push(one);
  }
  return passing;
}

export function describe(some) {
  const papers = new Set(some.map((one) => one.paper));
  const sources = papers.has("") || !some.length ? "" : ` from ${counted(papers.size, "paper")}`;
  return counted(some.length, "citance") + sources;
}

export const placeOf = ({ id, section }) => `Sentence ${id}${section && ` · ${section}`}`;

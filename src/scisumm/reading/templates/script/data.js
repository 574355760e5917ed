// The paper and its citances, read from the page, with the reader's filter and corrections.

import { counted, find, findAll, recall, remember } from "./dom.js";
import { isFound, termsOf, wordsOf } from "./search.js";

export const settings = JSON.parse(find("#settings").textContent);
export const storageKey = `scisumm-${settings.digest}`;

export const sentences = new Map();
const openings = new Map(); // the first sentence of each section
for (const [order, element] of findAll(".sentence").entries()) {
  const id = Number(element.dataset.n);
  const { section, index } = element.parentElement.parentElement.dataset;
  const canHead = !("unfit" in element.dataset);
  const sentence = {
    id,
    order,
    element,
    section,
    canHead,
    text: element.textContent,
    citances: [],
  };
  const key = `${index} ${section}`;
  if (!openings.has(key)) openings.set(key, sentence);
  sentences.set(id, Object.assign(sentence, { opening: openings.get(key) }));
}

function readCitance(element) {
  const [from, said, facts] = element.children;
  const [source] = from.children;
  const paper = "unnamed" in element.dataset ? "" : source.textContent;
  const year = element.dataset.year ?? "";
  const time = find("time", from)?.textContent ?? ""; // left out if the name has the year
  return {
    element,
    number: Number(element.id.slice(1)),
    key: `${paper}\n${said.textContent}`,
    paper,
    year,
    yearAfterName: time && ` (${time})`,
    section: find("i", from)?.textContent ?? "",
    link: source.getAttribute("href") ?? "",
    marker: element.dataset.marker ?? "",
    text: said.textContent,
    words: wordsOf(said.textContent),
    sourceWords: wordsOf(`${paper} ${time}`),
    status: element.className,
    confidence: element.dataset.p ?? "",
    support: element.dataset.support ?? "",
    facets: findAll("em", facts).map((facet) => facet.textContent),
    span: element.className === "unmatched" ? [] : numbers(element.dataset.span),
    guess: numbers(element.dataset.span),
    votes: numbers(element.dataset.votes),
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
const unkept = new Map(); // the changes that the browser refused to store
let isDownloaded = false;
export const isChecked = (citance) => citance.key in corrections;
export const spanOf = (citance) => corrections[citance.key] ?? citance.span;
export const statusOf = (citance) => (isChecked(citance) ? "checked" : citance.status);
export const certainty = (citance) => (isChecked(citance) ? 1 : Number(citance.confidence));
export const isMatched = (citance) =>
  isChecked(citance) ? spanOf(citance).length > 0 : citance.status !== "unmatched";
// The probability that it cites this sentence of its span.
export const voteOf = (citance, id) =>
  isChecked(citance) ? 1 : citance.votes[citance.span.indexOf(id)];

// Takes in what other tabs have saved, and returns whether that changed anything.
export function readCorrections() {
  const before = JSON.stringify(corrections);
  corrections = recall("localStorage", storageKey);
  for (const [key, span] of unkept) {
    if (span) corrections[key] = span;
    else delete corrections[key];
  }
  return JSON.stringify(corrections) !== before;
}

// Returns whether the browser will keep it. Without a span, the prediction counts again.
export function correct(citance, span) {
  unkept.set(citance.key, span);
  isDownloaded = false;
  readCorrections();
  if (remember("localStorage", storageKey, corrections)) unkept.clear();
  return !unkept.size;
}

export const isAtRisk = () => unkept.size > 0 && !isDownloaded;

export function markDownloaded() {
  isDownloaded = true;
}

export let terms = []; // of the search that was last applied

// Returns the citances that pass, and gives each sentence those of them that cite it.
export function applyFilter({ query, paper, status, facet, section, from, to }) {
  terms = termsOf(query);
  const passing = citances.filter(
    (one) =>
      (!paper || one.paper === paper) &&
      (!status || statusOf(one) === status) &&
      (!facet || one.facets.includes(facet)) &&
      (!section || one.section.toLowerCase() === section) &&
      (!from || one.year >= from) &&
      (!to || (one.year && one.year <= to)) &&
      isFound(terms, one),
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

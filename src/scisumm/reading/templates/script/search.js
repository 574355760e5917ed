// The search: whole words and phrases, whatever their case, accents and punctuation.

import { memoised } from "./dom.js";

// A text that is split by this has its words at the odd places. Chinese puts no space between
// words, so each of its characters counts as one.
export const WORD = /(\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}\p{M}])+)/u;
// A quotation, which may still be open; a citation such as Ng et al. (2018); or a word.
const TERM =
  /"(?<quoted>[^"]*)"?|(?<authors>[^\s"]+\s+et\.?\s+al\b)[.,\s(]*(?<year>\d{4}[a-z]?\b)?|[^\s"]+/gi;

export const fold = memoised((word) => word.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase());

export const wordsOf = (text) =>
  text
    .split(WORD)
    .filter((_, i) => i % 2)
    .map(fold);

// A phrase is a test for each of its words.
function phraseOf(text) {
  const words = wordsOf(text);
  return words.map((sought, i) => {
    if (i === words.length - 1 && text.endsWith("*")) return (word) => word.startsWith(sought);
    if (/^\d{4}$/.test(sought)) {
      return (word) => word.startsWith(sought) && /^\d{4}[a-z]?$/.test(word); // 2018a too
    }
    return (word) => word === sought;
  });
}

// In a citing paper's name a title may stand between the authors and the year, so there
// a citation's `parts` are looked for separately.
export function termsOf(query) {
  return [...query.replace(/[“”„«»]/g, '"').matchAll(TERM)]
    .map(({ 0: whole, groups: { quoted, authors, year } }) => {
      const phrase = phraseOf(quoted ?? whole);
      return { phrase, parts: year ? [authors, year].map(phraseOf) : [phrase] };
    })
    .filter(({ phrase }) => phrase.length);
}

const startsAt = (phrase, words, start) =>
  start + phrase.length <= words.length && phrase.every((fits, i) => fits(words[start + i]));
const holds = (words, phrase) =>
  words.some((word, start) => phrase[0](word) && startsAt(phrase, words, start));
const isInSource = ({ parts }, citance) => parts.every((part) => holds(citance.sourceWords, part));

export const isFound = (terms, citance) =>
  terms.every((term) => holds(citance.words, term.phrase) || isInSource(term, citance));

function covered(phrases, words) {
  const found = words.map(() => false);
  for (const phrase of phrases) {
    for (const start of words.keys()) {
      if (startsAt(phrase, words, start)) found.fill(true, start, start + phrase.length);
    }
  }
  return found;
}

// Says of each word of the citance, and of its paper's name and year, whether it was found.
export function foundWords(terms, citance) {
  const phrases = terms.map((term) => term.phrase);
  const parts = terms.filter((term) => isInSource(term, citance)).flatMap((term) => term.parts);
  return { text: covered(phrases, citance.words), source: covered(parts, citance.sourceWords) };
}

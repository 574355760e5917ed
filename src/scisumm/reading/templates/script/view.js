// What the page shows: the state of its controls, and the parts that follow from it.

import { applyFilter, citances, isChecked, sentences, spanOf, storageKey } from "./data.js";
import { counted, find, findAll, remember } from "./dom.js";
import { arranged, PAGE, PAGE_HERE, shadePaper, showList } from "./list.js";
import { rankedPassages, showOverview } from "./overview.js";
import { showSentence } from "./panel.js";

export const filters = findAll("#filters [name]");
export const controls = [...filters, ...findAll("#order [name]")];
export const values = () => Object.fromEntries(controls.map(({ name, value }) => [name, value]));
const filterText = () =>
  filters
    .filter(({ value }) => value.trim())
    .map(({ name, value }) => `${name} ${value}`)
    .join(", ");

export const state = {
  passing: [],
  groups: [], // the same citances, as the list arranges them
  limit: PAGE, // of the cards in the list
  limitHere: PAGE_HERE, // and in the panel
  chosen: null, // the sentence whose citances the panel shows
  origin: null, // the number of the citance whose link was followed
  correcting: null,
};

export function choose(id) {
  state.chosen?.element.classList.remove("current");
  state.chosen = /^[sg]\d+$/.test(id) ? sentences.get(Number(id.slice(1))) : null;
  state.chosen?.element.classList.add("current");
}

export function updatePanel() {
  if (!state.correcting) showSentence(state.chosen, state.limitHere, Boolean(filterText()));
  for (const card of findAll(".cards > li")) {
    card.ariaCurrent = Number(card.dataset.number) === state.origin ? "true" : null;
  }
}

function showCounts() {
  const filter = filterText();
  const all = citances.length.toLocaleString("en");
  const share = `${state.passing.length.toLocaleString("en")} of ${all}`;
  find("#filtered").hidden = !filter;
  find("#filtered a").textContent = share;
  find("#citances h2 small").textContent = filter ? `${share}, by the filter: ${filter}` : all;
  const checked = citances.filter(isChecked);
  const empty = checked.filter((one) => !spanOf(one).length).length;
  const none = empty ? `, and found no sentence for ${empty}` : "";
  find("#checked").textContent = `You have checked ${checked.length} of ${all}${none}.`;
  find("[data-do=saveChecked]").disabled = !checked.length;
  const followed = [
    filter && `the filter (${share})`,
    checked.length && `your checks of ${counted(checked.length, "citance")}`,
  ].filter(Boolean);
  const summary = find("#summary") ? " The summary does not." : "";
  find("#basis").hidden = !followed.length;
  find("#basis").textContent =
    `The passages and charts follow ${followed.join(" and ")}.${summary}`;
}

export function update() {
  state.passing = applyFilter(values());
  const ranked = rankedPassages();
  state.groups = arranged(state.passing, ranked, values());
  showOverview(state.passing, ranked);
  shadePaper();
  showList(state.groups, values().group, state.limit);
  updatePanel();
  showCounts();
  remember("sessionStorage", storageKey, values());
}

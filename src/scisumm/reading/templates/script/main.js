// Ties the controls to the views. The address says which sentence is chosen, so Back works.

import {
  applyFilter,
  citances,
  correct,
  isChecked,
  sentences,
  spanOf,
  storageKey,
} from "./data.js";
import { announce, counted, find, findAll, make, recall, remember } from "./dom.js";
import { copy, download, labelsText, summaryText, tableText } from "./export.js";
import { PAGE, PAGE_HERE, shadePaper, showList } from "./list.js";
import { panel, picked, removeBoxes, showCorrection, showPicked, showSentence } from "./panel.js";

const root = document.documentElement;
const isFramed = "framed" in root.dataset;
const filters = findAll("#filters [name]");
const controls = [...filters, ...findAll("#order [name]")];
const values = () => Object.fromEntries(controls.map(({ name, value }) => [name, value]));
const filterText = () =>
  filters
    .filter(({ value }) => value.trim())
    .map(({ name, value }) => `${name} ${value}`)
    .join(", ");
const isFiltered = () => Boolean(filterText());

const saved = recall("sessionStorage", storageKey);
const state = {
  passing: [],
  limit: saved.limit ?? PAGE,
  limitHere: PAGE_HERE,
  chosen: null,
  correcting: null,
};
let hasUnsavedWork = false;

function offer(name, options) {
  const select = find(`[name=${name}]`);
  const sorted = [...new Map(options.filter(([value]) => value))].sort();
  select.append(...sorted.map(([value, label]) => make("option", { value }, label)));
  select.parentElement.hidden = sorted.length < 2;
}

function updatePanel() {
  if (!state.correcting) showSentence(state.chosen, state.limitHere, isFiltered());
}

function update() {
  state.passing = applyFilter(values());
  shadePaper();
  showList(state.passing, values(), state.limit);
  updatePanel();
  const all = citances.length.toLocaleString("en");
  const share = `${state.passing.length.toLocaleString("en")} of ${all}`;
  find("#filtered").hidden = !isFiltered();
  find("#filtered a").textContent = share;
  find("#citances h2 small").textContent = isFiltered()
    ? `${share}, by the filter: ${filterText()}`
    : all;
  const spans = citances.filter(isChecked).map(spanOf);
  find("#checked").textContent =
    `You have checked ${spans.length} of ${all}; those with a sentence become labels.`;
  find("[data-do=saveChecked]").disabled = !spans.some((span) => span.length);
  remember("sessionStorage", storageKey, { ...values(), limit: state.limit });
}

// scrollIntoView would also scroll the notebook around a frame.
function reveal(element) {
  const margin = find("#bar").offsetHeight + (element.matches(".sentence") ? 48 : 0);
  scrollBy(0, element.getBoundingClientRect().top - margin);
}

function focus(element) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

function choose(id) {
  state.chosen?.element.classList.remove("current");
  state.chosen = /^[sg]\d+$/.test(id) ? sentences.get(Number(id.slice(1))) : null;
  state.chosen?.element.classList.add("current");
  state.limitHere = PAGE_HERE;
  updatePanel();
  panel.scrollTop = 0;
}

// A sentence that is clicked stays where it is, unless the panel would cover it.
function go(id, stay = false) {
  if (!isFramed && location.hash !== `#${id}`) history.pushState(null, "", `#${id}`);
  choose(id);
  const target = document.getElementById(id);
  const isCovered = getComputedStyle(panel).position === "fixed";
  if (!stay || isCovered) reveal(target);
  focus(target);
  if (state.chosen && stay) focus(panel);
}

function stopCorrecting() {
  const { top, list, place } = state.correcting;
  state.correcting = null;
  removeBoxes();
  update();
  scrollTo(0, top);
  // By its place, since a checked card may have moved away. The next one then stands there.
  focus(findAll(`${list} [data-do=startCorrecting]`)[place] ?? find(list));
}

function finishCorrecting(span, message) {
  hasUnsavedWork = !correct(state.correcting.citance, span);
  stopCorrecting();
  announce(hasUnsavedWork ? "Not kept here. Download it under “Correct the spans”." : message);
}

function saveLabels(onlyChecked) {
  download(onlyChecked ? "checked.jsonl" : "spans.jsonl", labelsText(onlyChecked));
  hasUnsavedWork = false;
}

// The first new card gets the focus, so that the keyboard goes on from there.
function extend(limit, list) {
  const first = state[limit];
  state[limit] += 4 * PAGE;
  update();
  focus(findAll(`${list} .cards > li`)[first]);
}

const actions = {
  copySummary: () => copy(summaryText()),
  saveSummary: () => download("summary.txt", summaryText()),
  copyTable: () => copy(tableText(state.passing, "\t")),
  saveTable: () => download("citances.csv", `\ufeff${tableText(state.passing, ",")}`),
  saveChecked: () => saveLabels(true),
  saveAll: () => saveLabels(false),
  showMore: () => extend("limit", "#list"),
  showMoreHere: () => extend("limitHere", "#panel"),
  toggleFilters(toggle) {
    const choices = find("#choices");
    choices.hidden = !choices.hidden;
    toggle.setAttribute("aria-expanded", !choices.hidden);
  },
  clearFilters() {
    for (const control of filters) control.value = "";
    update();
    focus(filters[0]);
  },
  closePanel() {
    if (state.correcting) return stopCorrecting();
    const { element } = state.chosen;
    if (!isFramed) history.pushState(null, "", location.href.split("#")[0]);
    choose("");
    focus(element.nextElementSibling?.matches(".count") ? element.nextElementSibling : element);
  },
  startCorrecting(pressed) {
    const citance = citances[pressed.dataset.number - 1];
    const list = panel.contains(pressed) ? "#panel" : "#list";
    const place = findAll(`${list} [data-do=startCorrecting]`).indexOf(pressed);
    removeBoxes();
    state.correcting = { citance, list, place, top: scrollY };
    showCorrection(citance);
    const [first] = sentences.values();
    const { element } = sentences.get(spanOf(citance)[0] ?? citance.guess[0]) ?? first;
    reveal(element);
    focus(element.previousElementSibling);
  },
  saveCorrection: () =>
    finishCorrecting(
      picked(spanOf(state.correcting.citance)),
      "Saved. Download it under “Correct the spans”.",
    ),
  undoCorrection: () => finishCorrecting(null, "The prediction counts again."),
};

document.addEventListener("click", (event) => {
  const target = event.target.closest("[data-do], a, .sentence");
  const href = target?.getAttribute("href");
  if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (target.dataset.do) {
    actions[target.dataset.do](target);
  } else if (href?.startsWith("#")) {
    event.preventDefault();
    go(href.slice(1), target.matches(".count"));
  } else if (href) {
    target.target = "_blank";
  } else if (getSelection().isCollapsed) {
    if (state.correcting) target.previousElementSibling.click();
    else if (target.matches("[class*=shade]")) go(target.id, true);
  }
});

document.addEventListener("keydown", ({ key, target }) => {
  if (target.matches("#filters *")) return;
  if (key === "Escape" && (state.correcting || state.chosen)) actions.closePanel();
  // After the key is up, or it would press the button that gets the focus.
  if (key === "Enter" && target.matches(".pick")) setTimeout(actions.saveCorrection);
});

find("#paper article").addEventListener("change", showPicked);

// Predictions become labels only once the reader vouches for them.
find("#vouch").addEventListener("change", ({ target }) => {
  find("[data-do=saveAll]").disabled = !target.checked;
});

for (const control of controls) {
  control.addEventListener(control.matches("select") ? "change" : "input", () => {
    state.limit = PAGE;
    // Groups would hide the weakest among the others.
    if (control.value === "doubt" && control.name === "sort") find("[name=group]").value = "";
    update();
    announce(counted(state.passing.length, "citance"), false);
  });
}

addEventListener("popstate", () => choose(location.hash.slice(1)));
// After a reload on a narrow screen, Chromium can leave the chosen sentence under the bar.
addEventListener("load", () =>
  requestAnimationFrame(() => {
    const box = state.chosen?.element.getBoundingClientRect();
    if (box?.bottom > 0 && box.top < find("#bar").offsetHeight) reveal(state.chosen.element);
  }),
);
addEventListener("beforeprint", () => showList(state.passing, values(), Infinity));
addEventListener("afterprint", update);
addEventListener(
  "beforeunload",
  (event) => (hasUnsavedWork || state.correcting) && event.preventDefault(),
);
new ResizeObserver(() => root.style.setProperty("--top", `${find("#bar").offsetHeight}px`)).observe(
  find("#bar"),
);

offer(
  "facet",
  citances.flatMap((one) => one.facets.map((facet) => [facet, facet])),
);
offer(
  "section",
  citances.map((one) => [one.section.toLowerCase(), one.section]),
);
for (const end of ["from", "to"])
  offer(
    end,
    citances.map(({ year }) => [year, year]),
  );
for (const control of controls) control.value = saved[control.name] ?? control.value;
root.classList.add("scripted");
update();
choose(location.hash.slice(1));

// Lists the sections that hold every word of the query. A word may be the start of a longer one.
const box = document.querySelector("[name=q]");

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function result(section, patterns) {
  const start = Math.max(section.text.search(patterns[0]) - 70, 0);
  const excerpt = `${start ? "…" : ""}${section.text.slice(start, start + 240)}…`;
  const any = new RegExp(`(${patterns.map((pattern) => pattern.source).join("|")})`, "iu");
  const marked = excerpt.split(any).map((part, i) => (i % 2 ? element("mark", {}, part) : part));
  const link = element("a", { href: section.address }, element("b", {}, section.heading));
  const page = section.page === section.heading ? "" : ` · ${section.page}`;
  return element("li", {}, link, page, element("br"), ...marked);
}

function search() {
  const words = box.value.match(/[\p{L}\p{N}]+/gu) ?? [];
  const patterns = words.map((word) => new RegExp(`(?<![\\p{L}\\p{N}])${word}`, "giu"));
  const count = (text, pattern) => text.match(pattern)?.length ?? 0;
  const found = (words.length ? window.sections : [])
    .map((section) => {
      const weights = patterns.map(
        (one) => 5 * count(section.heading, one) + count(section.text, one),
      );
      return {
        section,
        score: weights.reduce((product, weight) => product * Math.log1p(weight), 1),
      };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  const counted = `${found.length} section${found.length === 1 ? "" : "s"} for “${box.value.trim()}”.`;
  document.querySelector("#count").textContent = words.length
    ? counted
    : "Type into the box above.";
  document
    .querySelector("#found")
    .replaceChildren(...found.map(({ section }) => result(section, patterns)));
}

box.value = new URLSearchParams(location.search).get("q") ?? "";
box.addEventListener("input", search);
box.focus();
search();

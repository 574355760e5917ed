const deck = new window.Reveal({
  width: 1280,
  height: 720,
  margin: 0.02,
  center: false,
  hash: true,
  navigationMode: "linear",
  transition: "none",
  scrollActivationWidth: null,
  pdfMaxPagesPerSlide: 1,
});

// Shrinks a slide's type until all of it fits.
function fit(slide) {
  const parts = slide.querySelector(".parts");
  const overflows = () =>
    parts.scrollHeight > parts.clientHeight || parts.scrollWidth > parts.clientWidth;
  for (let size = 97; size >= 55 && overflows(); size -= 3) parts.style.fontSize = `${size}%`;
}

for (const event of ["ready", "slidechanged"]) deck.on(event, () => fit(deck.getCurrentSlide()));
deck.on("pdf-ready", () => document.querySelectorAll("section").forEach(fit));

// A click on the left quarter goes back, and one elsewhere goes on.
document.addEventListener("click", (event) => {
  if (event.target.closest("a, button, .progress") || String(getSelection()) || deck.isOverview())
    return;
  if (event.clientX < innerWidth / 4) deck.prev();
  else deck.next();
});

deck.initialize();

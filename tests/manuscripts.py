"""A made-up manuscript, and the papers that it cites."""

from citing import FILLER, jats

SHEEP = "Counting the sheep of open fields with very small networks"
GOATS = "How goats climb the steep hills of volcanic islands"
WOOL = "The price of merino wool since the second war"
COUNTED = "A convolutional network counted 386 sheep on the moonlit pasture."
BEFORE, AFTER = "Cameras hung from the fence posts.", "Shepherds confirmed the count at dawn."
CLIMBED = "Mountain goats climb basalt cliffs by wedging their cloven hooves into cracks."
BODIES = {
    SHEEP: f"{FILLER} {BEFORE} {COUNTED} {AFTER} The convolutional network missed few sheep.",
    GOATS: f"{FILLER} {CLIMBED} Cloven hooves grip basalt well. Young goats climb cliffs too.",
    WOOL: f"Merino wool fell in price after the war. {FILLER}",
}
ENTRIES = [
    f"Lee A, Kim B. {SHEEP}. Ann Farm. 2010;9:1-9.",
    f"Ito C. {GOATS}. Ann Farm. 2011;10:20-29.",
    "Nash D. Dogs that herd the geese of northern marshes. Ann Farm. 2012;11:30-39.",
    f"Roy E. {WOOL}. Ann Farm. 2013;12:40-49.",
]
TRUE = "A convolutional network counted 386 sheep on a pasture [1]."
CHANGED = "A convolutional network counted 912 sheep on a pasture [1]."
INVENTED = "In a randomised trial, lanolin cured pancreatic tumours in elderly patients [1]."
BOTH = (
    "A convolutional network counts sheep on a moonlit pasture [1], whereas goats climb basalt "
    "cliffs with cloven hooves [2]."
)
UNSOURCED = "Collies herd geese across marshes [3]."
SENTENCES = [TRUE, CHANGED, INVENTED, BOTH, UNSOURCED]


def source(title, body=None, doi=""):
    author = {SHEEP: "Lee", GOATS: "Ito", WOOL: "Roy"}.get(title, "Other")
    return jats(title, body or BODIES[title], doi=doi, author=author)


def manuscript(sentences=SENTENCES, entries=ENTRIES, title="A review of farming"):
    listed = "\n".join(f"{n}. {entry}" for n, entry in enumerate(entries, 1))
    return f"# {title}\n\n## Introduction\n\n{' '.join(sentences)}\n\n## References\n\n{listed}\n"


def write(folder, text=None):
    """Reference 3 has no source and 4 is never cited. One file is a stranger, and one is broken."""
    (sources := folder / "sources").mkdir(exist_ok=True)
    for name, title in {"sheep": SHEEP, "goats": GOATS, "wool": WOOL}.items():
        (sources / f"{name}.xml").write_text(source(title))
    (sources / "hens.xml").write_text(source("Why hens cross busy roads", FILLER))
    (sources / "broken.pdf").write_text("Not found")
    (folder / "draft.md").write_text(text or manuscript())
    return folder / "draft.md", sources

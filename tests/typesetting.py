"""PDFs made from known text."""

import textwrap

FONTS = {"R": "Times-Roman", "B": "Times-Bold", "I": "Times-Italic", "M": "CMSY10"}
FONTS |= {"S": "Helvetica", "H": "Helvetica-Bold", "J": "Times-BoldItalic"}
FONTS |= {"Y": "Symbol", "Z": "ZapfDingbats"}


def pdf(pages, trailer=""):
    """A PDF whose pages have these content streams."""
    fonts = "".join(f"/{k}<</Type/Font/Subtype/Type1/BaseFont/{v}>>" for k, v in FONTS.items())
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for stream in pages:
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<<{fonts}>>>>"
            f"/Contents {len(objects) + 2} 0 R>>"
        )
        objects.append(f"<</Length {len(stream)}>>stream\n{stream}\nendstream")
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    end = f"trailer<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{len(body)}\n%%EOF"
    return f"{body}xref\n0 {size}\n{table}{end}".encode("latin-1")


def drawn(x, y, text, font="R", size=10):
    """One line. `^1^` is raised."""
    parts = [
        f"/{font} {size * 0.7 if odd % 2 else size} Tf {4 * (odd % 2)} Ts ({_escaped(part)}) Tj"
        for odd, part in enumerate(text.split("^"))
    ]
    return f"BT {x} {y} Td {' '.join(parts)} ET"


def _escaped(text):
    return text.replace("(", r"\(").replace(")", r"\)")


def frame(x, y, width, *passages):
    """The lines of a box of text, as one drawing. Passages are as for `flowed`."""
    lines = []
    for passage in passages:
        text, font, size = (passage, "R", 10) if isinstance(passage, str) else passage
        letters = int(width / size / (0.5 if font in "SH" else 0.43))
        for line in (line for part in text.split("\n") for line in textwrap.wrap(part, letters)):
            lines.append(drawn(x, y, line, font, size))
            y -= 1.2 * size
        y -= 8
    return "\n".join(lines)


def flowed(*passages, hang=0, header=""):
    """Each passage is a text, or (text, font, size). Those after "References" have the `hang`."""
    pages, y, indent = [[]], 740, 0
    for passage in passages:
        text, font, size = (passage, "R", 10) if isinstance(passage, str) else passage
        lines = [line for part in text.split("\n") for line in textwrap.wrap(part, 950 // size)]
        for number, line in enumerate(lines):
            if y < 80:
                pages, y = [*pages, []], 740
            pages[-1].append(drawn(72 + indent * bool(number), y, line, font, size))
            y -= 1.2 * size
        y -= 0 if indent else 10
        indent = hang if text == "References" else indent
    return pdf(["\n".join([*page, drawn(72, 40, header, "R", 8)]) for page in pages])

"""Run the notebooks: once, with a tweak, in a sweep, or to verify the committed results."""

import sys

# jsonschema would spend a second on these optional formats, which notebooks do not need.
for _name in ("rfc3987_syntax", "isoduration"):
    sys.modules.setdefault(_name, None)  # type: ignore[arg-type]

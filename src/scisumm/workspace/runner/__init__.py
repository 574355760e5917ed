"""Run the notebooks: once, with a tweak, in a sweep, or to verify the committed results."""

import sys

# jsonschema would spend a second on this optional grammar of URLs, which notebooks do not need.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]

"""What every page shares: its templates, its one script, and its frame in a notebook."""

import base64
import hashlib
import html
import re
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from scisumm.reading import overview, table
from scisumm.text.counting import counted
from scisumm.text.escaping import printable

if TYPE_CHECKING:
    from jinja2 import Template

FRAME_HEIGHT = 640


@cache
def template(name: str) -> "Template":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("scisumm.reading"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"plain": printable, "counted": counted, "web_link": table.web_link}
    environment.filters |= {"lacks_its_year": overview.lacks_its_year, "percent": "{:.0%}".format}
    return environment.get_template(name)


@cache
def script(*modules: str) -> dict[str, str]:
    """The modules as one `script`, since a page opened from a file cannot import them.

    Each may import only from those before it. The page's policy admits only this `script_hash`.
    """
    folder = files("scisumm.reading") / "templates" / "script"
    source = "\n".join((folder / f"{name}.js").read_text("utf-8") for name in modules)
    joined = "'use strict';\n" + re.sub(r"(?m)^import [^;]*;\n|^export ", "", source)
    digest = base64.b64encode(hashlib.sha256(joined.encode()).digest()).decode()
    return {"script": joined, "script_hash": digest}


def in_frame(page: str, subject: str) -> str:
    """Put the page in a frame, which keeps its ids and styles apart from the notebook's."""
    allowed = (
        "allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox "
        "allow-modals"  # lets the browser ask before unsaved work is lost
    )
    return (
        f'<iframe title="{subject.capitalize()}" sandbox="{allowed}" srcdoc="{html.escape(page)}" '
        f'style="box-sizing:border-box;width:100%;height:{FRAME_HEIGHT}px;'
        'border:1px solid #d5dae0;border-radius:6px">'
        # Jupyter removes the frame from a notebook that it does not trust, and leaves this text.
        f"Run this cell, or trust the notebook, to see {subject}.</iframe>"
    )

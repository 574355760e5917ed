"""Released modules that have moved. Their old names import the same module."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "scisumm.readers.citances": "scisumm.inputs.citances",
    "scisumm.readers.cleaning": "scisumm.documents.cleaning",
    "scisumm.readers.furniture": "scisumm.documents.furniture",
    "scisumm.readers.headings": "scisumm.documents.headings",
    "scisumm.readers.limits": "scisumm.documents.limits",
    "scisumm.readers.outline": "scisumm.documents.outline",
    "scisumm.readers.pdf": "scisumm.pdf.reader",
    "scisumm.readers.pdf_lines": "scisumm.pdf.lines",
    "scisumm.readers.s2_client": "scisumm.inputs.contexts",
    "scisumm.readers.sentences": "scisumm.documents.sentences",
    "scisumm.readers.topics": "scisumm.inputs.topics",
}


class OldNames(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])

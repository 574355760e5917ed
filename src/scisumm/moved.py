"""Released modules that have moved. Their old names import the same module."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import CodeType, ModuleType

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
    "scisumm.study.checks": "scisumm.teaching.checks",
    "scisumm.study.execution": "scisumm.runner.execution",
    "scisumm.study.exercises": "scisumm.teaching.exercises",
    "scisumm.study.folders": "scisumm.reporting.folders",
    "scisumm.study.formats": "scisumm.reporting.formats",
    "scisumm.study.lessons": "scisumm.teaching.lessons",
    "scisumm.study.manifest": "scisumm.reporting.manifest",
    "scisumm.study.parameters": "scisumm.workspace.parameters",
    "scisumm.study.report": "scisumm.reporting.report",
    "scisumm.study.runner": "scisumm.runner.runs",
    "scisumm.study.style": "scisumm.reporting.style",
    "scisumm.study.tables": "scisumm.reporting.tables",
    "scisumm.study.tweaks": "scisumm.runner.tweaks",
    "scisumm.study.verify": "scisumm.runner.verify",
    "scisumm.study.workspace": "scisumm.workspace.study",
}


class OldNames(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self, origin=name) if name in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])

    def get_code(self, name: str) -> CodeType:
        """For `python -m OLD_NAME`."""
        return find_spec(MOVED[name]).loader.get_code(MOVED[name])  # type: ignore[union-attr]

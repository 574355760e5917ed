"""Citation-based summarisation of scientific papers (CL-SciSumm)."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from scisumm.errors import InputError

if TYPE_CHECKING:
    from scisumm.api import check, summarize, train
    from scisumm.corpus.model import Span, Summary
    from scisumm.facets.classifier import FacetClassifier
    from scisumm.inputs.search import find_citances
    from scisumm.spans.ranker import Ranker
    from scisumm.study.evaluator.evaluate import evaluate
    from scisumm.study.evaluator.loading import load_data, load_system
    from scisumm.summaries.summariser import Summariser
    from scisumm.systems.system import System

__all__ = [
    "FacetClassifier",
    "InputError",
    "Ranker",
    "Span",
    "Summariser",
    "Summary",
    "System",
    "check",
    "evaluate",
    "find_citances",
    "load_data",
    "load_system",
    "summarize",
    "train",
]

_MODULES = {
    "FacetClassifier": "facets.classifier",
    "Ranker": "spans.ranker",
    "Span": "corpus.model",
    "Summariser": "summaries.summariser",
    "Summary": "corpus.model",
    "System": "systems.system",
    "check": "api",
    "evaluate": "study.evaluator.evaluate",
    "find_citances": "inputs.search",
    "load_data": "study.evaluator.loading",
    "load_system": "study.evaluator.loading",
    "summarize": "api",
    "train": "api",
}


def __getattr__(name: str) -> Any:
    # On first use, so that importing one subpackage does not load all the others.
    if name in _MODULES:
        return getattr(import_module(f"scisumm.{_MODULES[name]}"), name)
    raise AttributeError(f"module 'scisumm' has no attribute '{name}'")

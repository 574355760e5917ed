"""Execute one notebook with papermill."""

import logging
import re
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import papermill
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode
from papermill.clientwrap import PapermillNotebookClient
from papermill.engines import NBClientEngine, papermill_engines
from papermill.translators import translate_parameters

from scisumm.errors import InputError
from scisumm.files.outputs import write_output
from scisumm.workspace.parameters import DEFAULT_RUN
from scisumm.workspace.runner.kernel import Kernel

Announce = Callable[[str], None]
_HEADING = re.compile(r"(?m)^## (.+)")


class _Engine(NBClientEngine):
    @classmethod
    def execute_notebook(cls, *arguments: Any, **options: Any) -> NotebookNode:
        executed = super().execute_notebook(*arguments, **options)
        options["edit"](executed)
        return executed

    @classmethod
    def execute_managed_notebook(cls, nb_man: Any, kernel_name: str, **options: Any) -> None:
        def starting(cell: Any, cell_index: int) -> None:
            if cell.cell_type == "markdown" and (heading := _HEADING.search(cell.source)):
                options["announce"](heading[1])

        kernel: Kernel = options["kernel"]
        client = PapermillNotebookClient(nb_man, km=kernel.manager, on_cell_start=starting)
        client.kc = kernel.client
        client.execute()


papermill_engines.register("scisumm", _Engine)
logging.getLogger("papermill").setLevel(logging.ERROR)


def _literal(path: Path) -> str:
    """papermill would read `{x}` in a path as a parameter."""
    return str(path.absolute()).replace("{", "{{").replace("}", "}}")


def execute_on(
    kernel: Kernel,
    source: Path,
    target: Path,
    parameters: dict[str, Any],
    announce: Announce,
    failed: Path | None = None,
    edit: Callable[[NotebookNode], None] = lambda _: None,
) -> None:
    """A job for `kernel.submit`. `announce` hears each section's heading as it begins.

    `edit` may change the executed notebook before it is saved. If a cell fails, the notebook so far
    is also saved as `failed`.
    """
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        papermill.execute_notebook(
            _literal(source),
            _literal(target),
            parameters,
            engine_name="scisumm",
            language="python",
            progress_bar=False,
            request_save_on_cell_execute=False,
            kernel=kernel,
            announce=announce,
            edit=edit,
        )
    except papermill.PapermillExecutionError as error:
        cause = error.evalue if error.ename == "InputError" else f"{error.ename}: {error.evalue}"
        if failed:
            write_output(failed, target.read_bytes())
        raise InputError(
            f"{source.name} stopped in cell [{error.exec_count}]. {cause}\n"
            f"The notebook up to that cell is saved as {failed or target}"
        ) from error
    except DeadKernelError as error:
        raise InputError(
            f"{source.name}: the kernel died, perhaps for lack of memory. "
            "Finished steps are kept; SCISUMM_JOBS=1 needs less."
        ) from error


def tidy(notebook: NotebookNode, parameters: dict[str, Any], is_changed: bool) -> None:
    """Make an executed lesson fit for readers.

    It then names no scratch folder. Prose about the default run goes if a system was changed.
    """
    if is_changed:
        notebook.cells = [c for c in notebook.cells if DEFAULT_RUN not in c.metadata.tags]
    notebook.metadata.pop("papermill", None)
    for cell in notebook.cells:
        if "injected-parameters" in cell.metadata.tags:
            cell.source = translate_parameters("python3", "python", parameters)


def execute(source: Path, target: Path, parameters: dict[str, Any]) -> None:
    """Run `source` in a new kernel and save the result as `target`, also if a cell fails."""
    with closing(Kernel()) as kernel:
        kernel.prepare(source.parent)
        kernel.submit(execute_on, kernel, source, target, parameters, lambda _: None).result()

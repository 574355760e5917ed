"""Execute one notebook with papermill, on this interpreter, saying how far it is."""

import json
import logging
import os
import re
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import Any
from unittest.mock import patch

import nbformat
import papermill
from nbclient.exceptions import DeadKernelError
from papermill.engines import NBClientEngine, papermill_engines

from scisumm.errors import InputError

_HEARTBEAT_SECONDS = 30


class _ReportingEngine(NBClientEngine):
    @classmethod
    def execute_managed_notebook(cls, nb_man: Any, kernel_name: str, **options: Any) -> None:
        started, done, start_cell = time.monotonic(), threading.Event(), nb_man.cell_start

        def report(text: str) -> None:
            print(f"    {time.monotonic() - started:4.0f} s  {text}", flush=True)

        def announce(cell: Any, *arguments: Any, **keywords: Any) -> None:
            if cell.cell_type == "markdown" and (
                heading := re.search(r"(?m)^## (.+)", cell.source)
            ):
                report(heading[1])
            start_cell(cell, *arguments, **keywords)

        def beat() -> None:
            while not done.wait(_HEARTBEAT_SECONDS):
                report("... still working")

        nb_man.cell_start = announce
        threading.Thread(target=beat, daemon=True).start()
        try:
            super().execute_managed_notebook(nb_man, kernel_name, **options)
        finally:
            done.set()


papermill_engines.register("scisumm", _ReportingEngine)


def execute(source: Path, target: Path, parameters: dict[str, Any]) -> None:
    """Run `source` and save the result as `target`, also if a cell fails."""
    target.parent.mkdir(parents=True, exist_ok=True)
    logging.getLogger("papermill").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as folder:
        # A kernel of our own, since the user's "python3" may belong to another environment.
        launch = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        # Without these two, every kernel ends with complaints about its own shutdown.
        launch.append("--IPKernelApp.log_level=CRITICAL")
        launch.append(
            "--IPKernelApp.code_to_run=__import__('logging').getLogger('asyncio').disabled=1"
        )
        kernel = Path(folder, "kernels", "scisumm", "kernel.json")
        kernel.parent.mkdir(parents=True)
        kernel.write_text(json.dumps({"argv": launch, "display_name": "", "language": "python"}))
        environment = {"JUPYTER_PATH": folder, "SCISUMM_RUNNER": "1"}
        try:
            with patch.dict(os.environ, environment):
                os.environ.pop("MPLBACKEND", None)  # figures must reach the notebook
                executed = papermill.execute_notebook(
                    source,
                    target,
                    parameters,
                    engine_name="scisumm",
                    kernel_name="scisumm",
                    progress_bar=False,
                    request_save_on_cell_execute=False,
                    cwd=folder,
                )
        except papermill.PapermillExecutionError as error:
            cause = (
                error.evalue if error.ename == "InputError" else f"{error.ename}: {error.evalue}"
            )
            raise InputError(
                f"{source.name} stopped in cell [{error.exec_count}]. {cause}\n"
                f"The notebook up to that cell is saved as {target}"
            ) from error
        except DeadKernelError as error:
            raise InputError(
                f"{source.name}: the kernel died, perhaps for lack of memory. "
                "Finished steps are kept; SCISUMM_JOBS=1 needs less."
            ) from error
    # papermill takes an interrupt for the end of the notebook, and returns.
    if any(cell.metadata["papermill"]["status"] != "completed" for cell in executed.cells):
        raise KeyboardInterrupt
    executed.metadata.kernelspec = nbformat.read(source, 4).metadata.kernelspec
    nbformat.write(executed, target)

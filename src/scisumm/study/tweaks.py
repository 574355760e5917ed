"""Sweep a parameter under cross-validation, and compare two finished runs."""

import io
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
import seaborn as sns

from scisumm.cache import write_atomically
from scisumm.errors import InputError
from scisumm.scoring.stored import as_scores
from scisumm.study import folders, formats, style
from scisumm.study.folders import Output
from scisumm.study.manifest import processor_note, read_run
from scisumm.study.parameters import SEED, Notebook, find_parameter, parse_changes
from scisumm.study.runner import Plan, run_notebooks
from scisumm.study.tables import paired_table, score_table


def _cross_validating(owner: str, study: Sequence[Notebook]) -> list[Notebook]:
    """The first notebook at or after `owner` that keeps CV scores, after those that it needs.

    The seed belongs to every notebook, so it takes all that keep such scores.
    """
    targets = [n for n in study if '.keep("cv"' in "".join(n.code.split())]
    if owner != SEED.notebook:
        targets = [n for n in targets if n.name == owner or owner in n.needs][:1]
    if not targets:
        raise InputError(f"A parameter of {owner} decides no cross-validated score: none to sweep.")
    needed = {target.name for target in targets}
    for notebook in reversed(study):
        needed.update(notebook.needs if notebook.name in needed else ())
    return [notebook for notebook in study if notebook.name in needed]


def sweep(
    plan: Plan, study: Sequence[Notebook], name: str, texts: Sequence[str], folder: Path | None
) -> None:
    """Scores on training papers only, so that nobody learns to tune on the test set."""
    owner = find_parameter(name, study).notebook
    values = {text: parse_changes([(name, text)], study)[name] for text in texts}
    if len(values) < 2:
        raise InputError(f"--sweep {name} needs two or more values, separated by spaces.")
    chain = _cross_validating(owner, study)
    folder = folder or replace(plan, changes=plan.changes | {"sweep": name}).output(study).root
    parts = []
    for text, value in values.items():
        print(f"{name} = {text}")
        changed = replace(plan, changes=plan.changes | {name: value})
        records = run_notebooks(changed, chain, Output(folder.resolve() / "work" / "sweep"))
        scoring = [n for n in (chain if name == "seed" else chain[-1:]) if n.name in records]
        if not scoring:
            raise InputError(f"{chain[-1].name} was skipped, so there is nothing to sweep.")
        kept = {score: one for n in scoring for score, one in records[n.name]["scores"].items()}
        table = score_table({score: as_scores(one) for score, one in kept.items()}, "score")
        parts.append(table.reset_index().assign(**{name: value if _is_number(value) else text}))
    curves = pd.concat(parts)[["score", name, "F1", "low", "high"]].sort_values(
        "score", kind="stable"
    )
    moving = curves.groupby("score")["F1"].transform("nunique") > 1
    if not moving.any():
        print(f"No cross-validated score of {chain[-1].name} changes with these values.")
    curves = curves[moving] if moving.any() else curves
    write_atomically(folder / f"sweep_{name}.csv", formats.as_csv(curves).encode())
    write_atomically(folder / f"sweep_{name}.png", _draw(curves, name, folders.notice(plan.corpus)))
    print(f"\nScores on held-out training papers. {folders.notice(plan.corpus)}")
    print(
        curves.to_string(
            index=False, formatters=dict.fromkeys(["F1", "low", "high"], "{:.4f}".format)
        )
    )
    if name == "seed":
        print("This shows how much chance moves a score. Do not choose a seed by it.")
    print(f"Curve: {folder / f'sweep_{name}.png'}")


def _is_number(value: Any) -> bool:
    return type(value) in (int, float)


def _draw(curves: pd.DataFrame, name: str, notice: str) -> bytes:
    plt.switch_backend("agg")
    style.apply()
    figure, ax = plt.subplots(figsize=(9, max(4, 0.3 * curves["score"].nunique())))
    palette = {score: style.colour(score) for score in curves["score"]}
    sns.lineplot(curves, x=name, y="F1", hue="score", style="score", palette=palette, markers=True)
    for score, curve in curves.groupby("score"):
        ax.vlines(curve[name], curve["low"], curve["high"], color=palette[score], alpha=0.3)
    ax.set(title="Held-out training papers", ylabel="F1, with 95% interval")
    if pd.api.types.is_integer_dtype(curves[name]):
        ax.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    sns.move_legend(ax, "upper left", bbox_to_anchor=(1, 1), title=None, frameon=False)
    style.footnote(figure, notice)
    figure.savefig(image := io.BytesIO(), format="png")
    return image.getvalue()


def _settings(manifest: dict[str, Any]) -> dict[str, Any]:
    values = {name: value for own in manifest["parameters"].values() for name, value in own.items()}
    return values | {name: manifest[name] for name in ("seed", "quick")}


def compare_runs(first: Path, second: Path) -> None:
    (old, before), (new, after) = read_run(Output(first)), read_run(Output(second))
    if old["corpus"] != new["corpus"]:
        raise InputError(f"{first} and {second} ran on different corpora, so they share no paper.")
    print(f"A: {first}\nB: {second}\nCorpus: {new['corpus']}")
    for name, value in _settings(new).items():
        if (was := _settings(old).get(name)) != value:
            print(f"  {name}: {was} -> {value}")
    if note := processor_note(old, new):
        print(note)
    for basis, title in (
        ("cv", "Held-out training papers"),
        ("test", "Test papers: do not tune on these"),
    ):
        shared = {k[1]: (after[k], before[k]) for k in before if k in after and k[0] == basis}
        pairs = {name: (b, a) for name, (b, a) in shared.items() if abs(a.f - b.f) > 1e-9}
        print(f"\n{title}. {len(shared) - len(pairs)} of {len(shared)} scores are equal.")
        uneven = any(a.papers != b.papers for b, a in pairs.values())
        pairs = {
            name: (b.only(papers), a.only(papers))
            for name, (b, a) in pairs.items()
            if (papers := {*a.papers} & {*b.papers})
        }
        if pairs:
            table = paired_table(pairs).rename(columns={"difference": "B - A"}).rename_axis(None)
            table.insert(0, "B", [b.f for b, _ in pairs.values()])
            table.insert(0, "A", [a.f for _, a in pairs.values()])
            print(table.to_string(float_format="{:.4f}".format))
        if uneven:
            print("The runs differ in their papers: these figures use the shared ones.")

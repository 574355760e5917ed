"""Sweep a parameter under cross-validation, and compare two finished runs."""

import io
import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from scisumm.errors import InputError
from scisumm.files.outputs import write_output
from scisumm.files.paths import real_path
from scisumm.reporting import changes, folders, formats
from scisumm.reporting.comparison import held_out_scores, moved
from scisumm.reporting.folders import Output
from scisumm.reporting.manifest import processor_note, read_run
from scisumm.reporting.tables import baseline_tests, score_table
from scisumm.scoring.scores import Scores
from scisumm.scoring.significance import LEVEL
from scisumm.workspace.parameters import SEED, Notebook, find_parameter
from scisumm.workspace.runner.notebooks import Runner, with_needs
from scisumm.workspace.runner.plan import Plan


def _cross_validating(owner: str, study: Sequence[Notebook]) -> list[Notebook]:
    """The notebooks whose held-out scores show what a parameter of `owner` does.

    That is the first which declares such scores. The seed belongs to every notebook, so it takes
    all of them, and a notebook that declares nothing may have some.
    """
    found = [n for n in study if n.declared is None or n.declared.cross_validates]
    if owner != SEED.notebook:
        found = [n for n in found if n.name == owner or owner in n.needs]
        found = [n for n in found if n.declared][:1] or found
    if not found:
        raise InputError(f"A parameter of {owner} decides no cross-validated score: none to sweep.")
    return found


def sweep(
    plan: Plan, study: Sequence[Notebook], name: str, texts: Sequence[str], folder: Path | None
) -> None:
    """Scores on training papers only, so that nobody learns to tune on the test set."""
    parameter = find_parameter(name, study)
    values = {text: parameter.parse(text) for text in texts}
    if len(values) < 2:
        raise InputError(f"--sweep {name} needs two or more values, separated by spaces.")
    usual = parameter.allowed.usual(plan.corpus.is_small)
    default = next((text for text in values if values[text] == usual), json.dumps(usual))
    scoring = _cross_validating(parameter.notebook, study)
    folder = folder or replace(plan, changes=plan.changes | {"sweep": name}).output(study).root
    out, scores = Output(real_path(folder)), {}
    with Runner(study, out) as runner:
        for text, value in (values if name == "seed" else values | {default: usual}).items():
            print(f"{name} = {text}{' (the default)' * (text == default)}", flush=True)
            changed = replace(plan, changes=plan.changes | {name: value})
            records = runner.run(changed, with_needs(scoring, study), runner.new_stage())
            found = [held_out_scores(records[n.name]) for n in scoring if n.name in records]
            scores[text] = {score: one for own in found for score, one in own.items()}
            if not scores[text]:
                raise InputError(f"{scoring[-1].name} gave no held-out score: nothing to sweep.")
        curves = _curves(name, values, scores)
        write_output(folder / f"sweep_{name}.csv", formats.as_csv(curves).encode())
        others = [c for c in changes.recorded(records.values()) if c.name != name]
        notice = f"{folders.notice(plan.corpus)} {changes.in_force(others)}".strip()
        write_output(folder / f"sweep_{name}.png", _draw(curves, name, notice))
    print(f"\nScores on held-out training papers. {notice}")
    print(formats.as_text(curves.astype({name: str}), 4), end="\n\n")
    if name == "seed":
        print("This shows how much randomness moves a score. Do not choose a seed by it.")
    else:
        for score in curves["score"].unique():
            print(f"{score}: {_best({t: own[score] for t, own in scores.items()}, name, default)}")
    print(f"Curve: {folder / f'sweep_{name}.png'}")


def _curves(
    name: str, values: Mapping[str, Any], scores: Mapping[str, Mapping[str, Scores]]
) -> pd.DataFrame:
    """A row for each value and score. If only some scores move, the others are left out."""
    parts = [
        score_table(scores[text], "score").assign(**{name: value if _is_number(value) else text})
        for text, value in values.items()
    ]
    curves = pd.concat(parts).reset_index()[["score", name, "F1", "low", "high"]]
    curves = curves.sort_values("score", kind="stable")
    moving = curves.groupby("score")["F1"].transform("nunique") > 1
    return curves[moving] if moving.any() else curves


def _best(scores: Mapping[str, Scores], name: str, default: str) -> str:
    """Name the best value, and test it against the default."""
    best = max(scores, key=lambda text: (round(scores[text].f, 9), text == default))
    if best == default:
        return f"no value beats the default, {name} = {default} ({scores[default].f:.4f})."
    # The best of several is likely to be lucky, so the correction is over all that were tried.
    tests = baseline_tests(scores, default)
    difference, p = tests.loc[best, ["difference", "p (Holm)"]]
    return (
        f"the best is {name} = {best} ({scores[best].f:.4f}), {difference:+.4f} against the"
        f" default of {default}. That is {'' if p < LEVEL else 'not '}significant"
        f" (Holm's p: {formats.shown_p(p)})."
    )


def _is_number(value: Any) -> bool:
    return type(value) in (int, float)


def _draw(curves: pd.DataFrame, name: str, notice: str) -> bytes:
    # Only a sweep draws in this process, and these take seconds to import.
    import matplotlib.pyplot as plt
    import seaborn as sns

    from scisumm.reporting import style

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
    for label, manifest in {"A": old, "B": new}.items():
        if edits := [change for change in changes.recorded([manifest]) if change.is_edit]:
            print(f"  Edited in {label}: {'; '.join(map(str, edits))}")
    if note := processor_note(old, new):
        print(note)
    for basis, title in (
        ("cv", "Held-out training papers"),
        ("test", "Test papers: do not tune on these"),
    ):
        a, b = ({k[1]: one for k, one in run.items() if k[0] == basis} for run in (before, after))
        shared, table = a.keys() & b.keys(), moved(a, b)
        equal = sum(abs(a[name].f - b[name].f) <= 1e-9 for name in shared)
        print(f"\n{title}. {equal} of {len(shared)} scores are equal.")
        if len(table):
            table = table.rename(columns={"before": "A", "after": "B", "difference": "B - A"})
            print(formats.as_text(table, 4))
        if any(a[name].papers != b[name].papers for name in shared):
            print("The runs differ in their papers: these figures use the shared ones.")

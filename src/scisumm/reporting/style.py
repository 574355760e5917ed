"""The figures' one style: Okabe and Ito's colour-blind-safe palette, one colour per system."""

import textwrap
from collections.abc import Collection, Mapping, Sequence

import matplotlib.pyplot as plt
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

COLOURS = {
    "Mannheim": "#0072B2",
    "Poli2Sum": "#E69F00",
    "Consensus": "#009E73",
    "2020": "#CC79A7",  # the teams of 2020
}
BASELINE = "#8C8C8C"
OWN = "#D55E00"  # a user's own systems
# For whatever is not a system.
NEUTRAL = ("#333333", "#D55E00", "#56B4E9", "#8C8C8C", "#F0E442")


def apply() -> None:
    settings = {
        "figure.figsize": (7.5, 3.8),
        "figure.constrained_layout.use": True,
        "figure.dpi": 100,
        "savefig.dpi": 130,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titlelocation": "left",
        "grid.color": "#E6E6E6",
    }
    sns.set_theme("notebook", "whitegrid", list(NEUTRAL), "DejaVu Sans", 0.85, rc=settings)


def colour(name: str) -> str:
    """The colour of the first system that `name` mentions."""
    mentioned = [system for system in COLOURS if system in name]
    return COLOURS[min(mentioned, key=name.index)] if mentioned else BASELINE


def footnote(figure: Figure, text: str) -> Text:
    wrapped = textwrap.fill(text, int(figure.get_figwidth() * 17))
    return figure.supxlabel(
        wrapped, x=0.01, ha="left", fontsize=7.5, color="#555555", parse_math=False
    )


def plot_intervals(
    table: pd.DataFrame,
    label: str,
    value: str = "F1",
    system: str = "",
    ax: Axes | None = None,
    own: Collection[str] = (),
) -> Axes:
    """A dot and its interval for each row. Rows take the colour of `system`, or of their name."""
    ax = ax or plt.figure(figsize=(7.5, 1.2 + 0.28 * len(table))).gca()
    names = table.index.astype(str).tolist()
    palette = {name: OWN if name in own else colour(system or name) for name in names}
    sns.scatterplot(
        x=table[value].values, y=names, hue=names, palette=palette, legend=False, s=55, ax=ax
    )
    ax.hlines(names, table["low"], table["high"], colors=list(palette.values()))
    ax.set(xlabel=f"{label}, with 95% interval", ylabel="", ylim=(len(names) - 0.5, -0.5))
    return ax


def plot_panels(
    tables: Mapping[str, pd.DataFrame], label: str, height: float, own: Collection[str] = ()
) -> None:
    """`plot_intervals` for tables of the same rows, side by side under their titles."""
    _, axes = plt.subplots(1, len(tables), figsize=(10, height), sharey=True, squeeze=False)
    for (title, table), ax in zip(tables.items(), axes.flat, strict=True):
        plot_intervals(table, label, ax=ax, own=own).set(title=title)


def plot_published(table: pd.DataFrame, system: str, title: str, ax: Axes) -> None:
    """Each cell of a mirrored table, published against obtained. On the diagonal they agree."""
    cells = table.dropna(subset=["published", "obtained"])
    top = 1.1 * max([*cells["published"], *cells["high"], 0.01])
    ax.plot([0, top], [0, top], color=BASELINE, linewidth=1, linestyle="--")
    ax.vlines(cells["published"], cells["low"], cells["high"], color=colour(system), alpha=0.35)
    if len(cells):
        kinds = cells["metric"].str.extract(r"(precision|recall|F1)")[0]
        shapes = {"precision": "^", "recall": "s", "F1": "o"}
        options = {"style": kinds.rename(None), "markers": shapes, "color": colour(system)}
        sns.scatterplot(cells, x="published", y="obtained", ax=ax, **options)
        sns.move_legend(ax, "lower right", title="", frameon=False, handletextpad=0)
    ax.set(title=title, xlabel="published", ylabel="obtained", xlim=(0, top), ylim=(0, top))


def plot_published_tables(tables: Mapping[str, pd.DataFrame], system: str) -> None:
    """`plot_published` for each table, by its title, three in a row."""
    rows = -(-len(tables) // 3)
    figure = plt.figure(figsize=(10, 0.8 + 2.9 * rows))
    for number, (title, table) in enumerate(tables.items(), 1):
        plot_published(table, system, title, figure.add_subplot(rows, 3, number))


def plot_learning_curve(curve: pd.DataFrame, system: str) -> None:
    """From a `score_table` by the number of training rows."""
    ax = plt.figure().gca()
    ax.plot(curve.index, curve["F1"], "o-", color=colour(system))
    ax.fill_between(curve.index, curve["low"], curve["high"], color=colour(system), alpha=0.2)
    ax.set(xscale="log", xlabel="training rows", ylabel="Task 1a F1, with 95% interval")
    ax.set_ylim(bottom=0)
    ax.set_xticks(curve.index, [f"{n:,}" for n in curve.index])
    ax.minorticks_off()


def plot_calibration(groups: Mapping[str, pd.DataFrame], colours: Sequence[str]) -> None:
    """A line for each table of mean `confidence` against the share that is `right`."""
    ax = plt.figure(figsize=(4.8, 4)).gca()
    ax.axline((0, 0), slope=1, color=BASELINE, linestyle="--", linewidth=1)
    for (name, table), own in zip(groups.items(), colours, strict=False):
        ax.plot(table["confidence"], table["right"], "o-", color=own, label=name)
    ax.set(xlabel="mean confidence", ylabel="share of spans with a cited sentence")
    ax.legend(frameon=False, loc="lower right")

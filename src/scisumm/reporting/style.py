"""The figures' one style: Okabe and Ito's colour-blind-safe palette, one colour per system."""

import textwrap
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

import pandas as pd
from matplotlib import rc

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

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
_SIZE = 7.5, 3.8  # inches
NOTE_POINTS, NOTE_COLOUR = 7.5, "#555555"  # of the small print below a figure


def apply() -> None:
    """Give all later figures this style. Not through seaborn, which takes a second to import."""
    rc("figure", figsize=_SIZE, dpi=100)
    rc("figure.constrained_layout", use=True)
    rc("savefig", dpi=130)
    rc("font", family="DejaVu Sans", size=10.2)
    rc("text", color=".15")
    rc("axes", grid=True, axisbelow=True, edgecolor=".8", linewidth=1.25, labelcolor=".15")
    rc("axes", titlelocation="left", titlesize="medium", prop_cycle=f"cycler(color={NEUTRAL})")
    rc("axes.spines", top=False, right=False)
    rc("grid", color="#E6E6E6", linewidth=1)
    rc("lines", solid_capstyle="round")
    rc("patch", edgecolor="white", force_edgecolor=True)
    rc("legend", fontsize=9.35)
    rc("xtick", bottom=False, color=".15", labelsize=9.35)
    rc("ytick", left=False, color=".15", labelsize=9.35)
    rc("xtick.major", size=6)
    rc("ytick.major", size=6)


def new_figure(width: float = _SIZE[0], height: float = _SIZE[1]) -> "Figure":
    """pyplot's next figure. pyplot is slow to import, and not needed while figures are cached."""
    import matplotlib.pyplot as plt

    return plt.figure(figsize=(width, height))


def colour(name: str) -> str:
    """The colour of the first system that `name` mentions."""
    mentioned = [system for system in COLOURS if system in name]
    return COLOURS[min(mentioned, key=name.index)] if mentioned else BASELINE


def wrapped(note: str, inches: float) -> str:
    return textwrap.fill(note, int(inches * 17))


def footnote(figure: "Figure", note: str) -> None:
    text, look = wrapped(note, figure.get_figwidth()), {"size": NOTE_POINTS, "color": NOTE_COLOUR}
    figure.supxlabel(text, x=0.01, ha="left", parse_math=False, **look)


def plot_intervals(
    table: pd.DataFrame,
    label: str,
    value: str = "F1",
    system: str = "",
    ax: "Axes | None" = None,
    own: Collection[str] = (),
    marked: str = "",
) -> "Axes":
    """A dot and its interval for each row, and a line through the `marked` row's dot.

    Rows take the colour of `system`, or of their name.
    """
    ax = ax or new_figure(7.5, 1.2 + 0.28 * len(table)).gca()
    names = table.index.astype(str).tolist()
    colours = [OWN if name in own else colour(system or name) for name in names]
    ax.scatter(table[value], names, 55, colours, edgecolors="white", linewidths=0.6)
    ax.hlines(names, table["low"], table["high"], colors=colours)
    if marked:
        ax.axvline(table[value][marked], color=BASELINE, linewidth=1)
    ax.set(xlabel=f"{label}, with 95% interval", ylabel="", ylim=(len(names) - 0.5, -0.5))
    return ax


def plot_panels(
    tables: Mapping[str, pd.DataFrame],
    label: str,
    height: float,
    own: Collection[str] = (),
    one_scale: bool = False,
) -> None:
    """`plot_intervals` for tables of the same rows, side by side under their titles."""
    figure = new_figure(10, height)
    axes = figure.subplots(1, len(tables), sharex=one_scale, sharey=True, squeeze=False)
    for (title, table), ax in zip(tables.items(), axes.flat, strict=True):
        plot_intervals(table, label, ax=ax, own=own).set(title=title)
    if one_scale:
        ax.set_xlim(left=0)


def plot_bars(
    table: pd.DataFrame, label: str, height: float = _SIZE[1], colours: Sequence[str] = NEUTRAL
) -> None:
    """A bar for each cell, with the first row at the top. Several columns get a legend."""
    ax = new_figure(7.5, height).gca()
    table.plot.barh(ax=ax, color=list(colours), width=0.8, legend=False, xlabel=label, ylabel="")
    if len(table.columns) > 1:
        ax.legend(loc="lower right", frameon=False)
    ax.invert_yaxis()
    ax.grid(False, axis="y")


def plot_published(table: pd.DataFrame, system: str, title: str, ax: "Axes") -> None:
    """Each cell of a mirrored table, published against obtained. On the diagonal they agree."""
    cells = table.dropna(subset=["published", "obtained"])
    top = 1.1 * max([*cells["published"], *cells["high"], 0.01])
    ax.plot([0, top], [0, top], color=BASELINE, linewidth=1, linestyle="--")
    ax.vlines(cells["published"], cells["low"], cells["high"], color=colour(system), alpha=0.35)
    for kind, shape in {"precision": "^", "recall": "s", "F1": "o"}.items():
        if len(own := cells[cells["metric"].str.contains(kind)]):
            points = own["published"], own["obtained"]
            ax.plot(*points, shape, label=kind, color=colour(system), mec="white", mew=0.5)
    if len(cells):
        ax.legend(loc="lower right", frameon=False, handletextpad=0)
    ax.locator_params(nbins=4)
    ax.set(title=title, xlabel="published", ylabel="obtained", xlim=(0, top), ylim=(0, top))


def plot_published_tables(tables: Mapping[str, pd.DataFrame], system: str) -> None:
    """`plot_published` for each table, by its title, three in a row."""
    rows = -(-len(tables) // 3)
    figure = new_figure(10, 0.8 + 2.9 * rows)
    for number, (title, table) in enumerate(tables.items(), 1):
        plot_published(table, system, title, figure.add_subplot(rows, 3, number))


def plot_learning_curve(curve: pd.DataFrame, system: str) -> None:
    """From a `score_table` by the number of training rows."""
    ax = new_figure().gca()
    ax.plot(curve.index, curve["F1"], "o-", color=colour(system))
    ax.fill_between(curve.index, curve["low"], curve["high"], color=colour(system), alpha=0.2)
    ax.set(xscale="log", xlabel="training rows", ylabel="Task 1a F1, with 95% interval")
    ax.set_ylim(bottom=0)
    ax.set_xticks(curve.index, [f"{n:,}" for n in curve.index])
    ax.minorticks_off()


def plot_calibration(groups: Mapping[str, pd.DataFrame], colours: Sequence[str]) -> None:
    """A line for each table of mean `confidence` against the share that is `right`."""
    ax = new_figure(4.8, 4).gca()
    ax.axline((0, 0), slope=1, color=BASELINE, linestyle="--", linewidth=1)
    for (name, table), own in zip(groups.items(), colours, strict=False):
        ax.plot(table["confidence"], table["right"], "o-", color=own, label=name)
    ax.set(xlabel="mean confidence", ylabel="share of spans with a cited sentence")
    ax.legend(frameon=False, loc="lower right")

"""Pictures of the central algorithms at work on small cases."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from scisumm.corpus.model import Paper
from scisumm.reporting.style import BASELINE, NEUTRAL
from scisumm.scoring.scores import Scores
from scisumm.spans.selection import ranking
from scisumm.systems.mannheim.summariser import single_pass
from scisumm.text.embeddings import WordVectors

DARK, ORANGE, BLUE = NEUTRAL[:3]
_CLUSTERS = (BLUE, "#F0C987", "#CCCCCC", "#B5DDCB")
_LABEL = {"boxstyle": "round,pad=0.25", "facecolor": "white", "edgecolor": "none"}


def _grid(values: pd.DataFrame, marked: np.ndarray, ax: Axes, digits: int = 2) -> None:
    """A table of figures, with the `marked` ones shaded and framed."""
    import seaborn as sns  # slow to import, and not needed while these pictures are cached

    colours = ["#F3F3F3", "#FBE0CC"]
    options = {"vmin": 0, "vmax": 1, "cbar": False, "linewidths": 2, "mask": values.isna().values}
    shades = pd.DataFrame(marked * 1.0, values.index, values.columns)
    sns.heatmap(shades, annot=values, fmt=f".{digits}f", cmap=colours, ax=ax, **options)
    for row, column in np.argwhere(marked):
        frame = Rectangle((column + 0.03, row + 0.05), 0.94, 0.9, fill=False, ec=ORANGE, lw=1.5)
        ax.add_patch(frame)
    ax.grid(False)
    ax.tick_params(labelrotation=0)


def draw_transport(moves: pd.DataFrame, vectors: WordVectors) -> None:
    """`moves` has the four columns of `transport_plan`, and the vectors have two dimensions."""
    _, (space, plan) = plt.subplots(1, 2, figsize=(7.5, 3.3), width_ratios=(4, 5))
    sides = [moves.groupby(column, sort=False)["weight"].sum() for column in moves.columns[:2]]
    heights = [dict(zip(s.index, np.linspace(1, 0, len(s)), strict=True)) for s in sides]
    for x, (shares, colour) in enumerate(zip(sides, (DARK, ORANGE), strict=True)):
        for word, share in shares.items():
            tip = vectors.matrix[vectors.index[str(word)]]
            space.annotate("", tip, (0, 0), arrowprops={"arrowstyle": "->", "color": colour})
            space.text(*1.05 * tip, word, color=colour, ha="left" if tip[0] > 0 else "center")
            align = {"ha": "left" if x else "right", "va": "center", "color": colour}
            plan.text(1.1 * x - 0.05, heights[x][word], f"{word}\nshare {share:.2f}", **align)
    for start, end, weight, cosine in moves.itertuples(index=False):
        ends = heights[0][start], heights[1][end]
        plan.plot((0, 1), ends, color=BLUE, linewidth=24 * weight, solid_capstyle="butt")
        text = f"{weight:.2f} × {cosine:.2f}"
        plan.text(0.55, np.dot(ends, (0.45, 0.55)), text, ha="center", va="center", bbox=_LABEL)
    space.set(xlim=(-0.7, 1.5), ylim=(-0.1, 1.25), aspect="equal", title="The word vectors")
    plan.set(xlim=(-0.5, 1.5), ylim=(-0.15, 1.15), title="The plan: weight × cosine")
    for ax in (space, plan):
        ax.set_axis_off()


def draw_line_search(curve: pd.Series, tried: pd.Series) -> None:
    """Each is the MAP by one weight's value: everywhere, and where the search looks."""
    ax = plt.figure(figsize=(7, 3)).gca()
    ax.step(curve.index, curve, color=BASELINE, label="MAP at every weight")
    ax.plot(tried.index, tried, "o", color=DARK, markersize=5, label="steps tried")
    ax.plot(tried.idxmax(), tried.max(), "o", color=ORANGE, markersize=11, label="step taken")
    ax.annotate("start", (tried.index[0], tried.iloc[0]), (-32, 8), textcoords="offset points")
    ax.set(xlabel="weight of the second feature", ylabel="MAP")
    ax.legend(frameon=False, loc="lower right")


def draw_fits(x: np.ndarray, y: np.ndarray, models: Mapping[str, Any]) -> None:
    """What each fitted regressor of one feature predicts."""
    _, axes = plt.subplots(2, 2, figsize=(7, 4.4), sharex=True, sharey=True)
    everywhere = np.linspace(x.min(), x.max(), 300)[:, None]
    for (name, model), ax in zip(models.items(), axes.flat, strict=True):
        ax.plot(x, y, ".", color=BASELINE)
        ax.plot(everywhere, model.predict(everywhere), color=ORANGE)
        ax.set(title=name, xlabel="feature", ylabel="target")
        ax.label_outer()


def draw_nominations(scores: pd.DataFrame, nominations: int, span: Sequence[int]) -> None:
    """`scores` has a row for each voter, and a column for each sid."""
    _, (top, bottom) = plt.subplots(2, figsize=(7, 3), height_ratios=(3, 1), sharex=True)
    nominated = scores.rank(axis=1, ascending=False, method="first") <= nominations
    _grid(scores, nominated.to_numpy(), top)
    _grid(nominated.sum().to_frame("votes").T, scores.columns.isin(span)[None], bottom, 0)
    top.set(title=f"Each voter nominates its best {nominations}")
    bottom.set(title="The votes, with the span framed", xlabel="sentence")


def draw_span_length(
    paper: Paper, scores: np.ndarray, cited: Sequence[int], length: int, overall: Scores
) -> None:
    """One citance's best sentences, cut at `length`, and what that length scores on all papers."""
    _, (one, every) = plt.subplots(1, 2, figsize=(8.5, 3.2), width_ratios=(2, 1))
    best, means = ranking(scores)[:10], np.atleast_2d(scores).mean(axis=0)
    sids = [paper.sentences[index].sid for index in best]
    one.bar(list(map(str, sids)), means[best], color=[ORANGE if s in cited else BLUE for s in sids])
    one.axvspan(-0.5, length - 0.5, color="#E2E2E2", zorder=0)
    one.set(title="Our citance: the span is shaded, a cited sentence orange", ylabel="score")
    one.set(xlabel="sid of the ten best sentences", xlim=(-0.6, len(best) - 0.4))
    bars = every.bar(["precision", "recall", "F1"], list(overall.overall), color=DARK)
    every.bar_label(bars, fmt="%.3f")
    every.set(title=f"All citances, top {length}", ylim=(0, max(0.5, 1.15 * max(overall.overall))))
    for ax in (one, every):
        ax.grid(False, axis="x")


def draw_margins(points: np.ndarray, labels: np.ndarray, svms: Mapping[str, Any]) -> None:
    """Each linear SVM's boundary, and the margin around it."""
    _, axes = plt.subplots(1, len(svms), figsize=(7.5, 3.4), sharey=True)
    x, y = np.meshgrid(*np.linspace(points.min(axis=0) - 0.7, points.max(axis=0) + 0.7, 30).T)
    for (name, svm), ax in zip(svms.items(), axes, strict=True):
        margin = svm.decision_function(np.column_stack([x.ravel(), y.ravel()])).reshape(x.shape)
        ax.contourf(x, y, margin, [-1, 1], colors="#E8E8E8")
        ax.contour(x, y, margin, [0], colors=DARK)
        ax.plot(*points[labels].T, "^", color=ORANGE, label="has the facet")
        ax.plot(*points[~labels].T, "o", color=BLUE, label="lacks it")
        ax.set(title=name, xlabel="first feature", ylabel="second feature", xticks=[], yticks=[])
        ax.label_outer()
    axes[-1].legend(loc="upper right")


def draw_filters(responses: pd.DataFrame) -> None:
    """`responses` has a row for each window of the sentence, and a column for each filter."""
    ax = plt.figure(figsize=(6, 3.6)).gca()
    _grid(responses, (responses == responses.max()).to_numpy(), ax, 1)
    ax.xaxis.tick_top()
    ax.tick_params(length=0)
    ax.set(xlabel="Max-pooling keeps only the framed responses.", ylabel="window")


def draw_single_pass(similarity: pd.DataFrame, threshold: float) -> None:
    """For each span, its mean similarity to the clusters as they stood when its turn came."""
    clusters = single_pass(similarity.to_numpy(), threshold)
    means = np.full((len(similarity), len(clusters)), np.nan)
    for span, number in np.ndindex(means.shape):
        if members := [member for member in clusters[number] if member < span]:
            means[span, number] = similarity.to_numpy()[span, members].mean()
    joins = np.array([[span in cluster for cluster in clusters] for span in range(len(means))])
    names = [f"cluster {number}" for number in range(1, len(clusters) + 1)]
    ax = plt.figure(figsize=(7, 3.2)).gca()
    _grid(pd.DataFrame(means, similarity.index, names), joins, ax)
    for number, cluster in enumerate(clusters):
        ax.text(number + 0.5, cluster[0] + 0.5, "opens it", ha="center", va="center")
    ax.xaxis.tick_top()
    ax.tick_params(length=0)
    ax.set(ylabel="the spans, in turn")


def draw_graph(
    similarity: pd.DataFrame, scores: np.ndarray, clusters: Sequence[Sequence[int]]
) -> None:
    """Spans on a circle. An edge's width shows their similarity, and a colour their cluster."""
    ax = plt.figure(figsize=(7, 3.8)).gca()
    angles = np.pi * (2 / 3 + 2 * np.arange(len(scores)) / len(scores))
    points = np.column_stack([np.cos(angles), np.sin(angles)])
    for a, b in combinations(range(len(points)), 2):
        weight = similarity.to_numpy()[a, b]
        ax.plot(*points[[a, b]].T, color=BASELINE, linewidth=7 * weight**2, zorder=1)
    for number, cluster in enumerate(clusters):
        for span in cluster:
            x, y = points[span]
            ax.scatter(x, y, 9000 * scores[span], _CLUSTERS[number % len(_CLUSTERS)], zorder=2)
            ax.text(x, y, f"{scores[span]:.3f}", ha="center", va="center")
            side = "left" if x > 0 else "right"
            ax.text(x + 0.27 * np.sign(x), y, similarity.index[span], ha=side, va="center")
    ax.set(xlim=(-2.7, 2.7), ylim=(-1.2, 1.2))
    ax.set_axis_off()

"""Mannheim's network in its plain form, for lesson 4. The study trains a faster, equal one."""

import torch
from torch import Tensor, nn

from scisumm.systems.mannheim.network import FILTERS


class PlainNetwork(nn.Module):
    def __init__(self, dimensions: int, dropout: float = 0.5) -> None:
        super().__init__()
        self.filters = nn.ModuleList(
            nn.Conv1d(dimensions, n, width) for width, n in FILTERS.items()
        )
        self.dropout = nn.Dropout(dropout)
        self.output = nn.Linear(sum(FILTERS.values()), 2)

    def forward(self, vectors: Tensor) -> Tensor:
        """The scores of "no" and "yes" for one span, which has a row of `vectors` for each word."""
        pooled = []
        for width, convolution in zip(FILTERS, self.filters, strict=True):
            padded = nn.functional.pad(vectors.T, (0, width - 1))  # each word starts a window
            responses = convolution(padded)  # a row for each filter, a column for each window
            pooled.append(responses.max(dim=1).values)
        return self.output(self.dropout(torch.cat(pooled).relu()))

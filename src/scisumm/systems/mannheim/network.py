"""The convolutional network: one convolution, ReLU, max-pooling, dropout and a softmax."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import numpy as np
import torch
from torch import Tensor, nn

FILTERS = {3: 64, 4: 128, 5: 64}  # by width
BATCH_SIZE = 50
LEARNING_RATE, DECAY = 0.001, 0.9


class Network(nn.Module):
    """Equal to `Conv1d` over frozen embeddings with a maximum over time, at a fraction of the cost.

    Each distinct word of a batch meets the filters once, and only a filter's best window, the one
    that the maximum keeps, goes through the backward pass.
    """

    def __init__(self, dimensions: int, n_extra: int, dropout: float) -> None:
        super().__init__()
        self.taps = nn.ParameterList(torch.empty(w, dimensions, n) for w, n in FILTERS.items())
        for taps in self.taps:
            bound = (len(taps) * dimensions) ** -0.5  # as Conv1d starts
            nn.init.uniform_(taps, -bound, bound)
        self.bias = nn.Parameter(torch.zeros(sum(FILTERS.values())))
        self.dropout = nn.Dropout(dropout)
        self.output = nn.Linear(len(self.bias) + n_extra, 2)

    def pool(self, words: Tensor, tokens: Tensor) -> Tensor:
        """Each filter's strongest response to each text, after ReLU.

        `tokens` has a row for each text: indices into `words`, padded with 0, a vector of zeros.
        """
        pooled = []
        for taps in self.taps:
            width, _, n = taps.shape
            responses = words @ taps  # shape (position in the window, word, filter)
            windows = tokens.unfold(1, width, 1) + torch.arange(width) * len(words)
            flat = responses.reshape(-1, n)
            with torch.no_grad():
                sums = nn.functional.embedding_bag(windows.reshape(-1, width), flat, mode="sum")
                sums = sums.reshape(len(tokens), -1, n)
                sums += torch.where(windows[..., :1] == 0, -torch.inf, 0)  # starts in the padding
                best = _best_windows(sums)
            chosen = windows.gather(1, best[..., None].expand(-1, -1, width))
            picked = flat.gather(0, chosen.transpose(1, 2).reshape(-1, n))
            pooled.append(picked.reshape(len(tokens), width, n).sum(dim=1))
        return torch.relu(torch.cat(pooled, dim=1) + self.bias)

    def forward(self, words: Tensor, tokens: Tensor, extra: Tensor) -> Tensor:
        return self.output(torch.cat([self.dropout(self.pool(words, tokens)), extra], dim=1))


def _best_windows(sums: Tensor) -> Tensor:
    """`sums.argmax(dim=1)`, through the pooling routine, which is several times as fast."""
    as_image = sums[:, :, None].permute(0, 3, 1, 2)
    return nn.functional.max_pool2d_with_indices(as_image, (sums.shape[1], 1))[1].flatten(1)


def batch(matrix: np.ndarray, texts: list[list[int]]) -> tuple[Tensor, Tensor]:
    """The vectors of the texts' distinct words, and each text as indices into those vectors."""
    padded = np.full((len(texts), max(map(len, texts)) + max(FILTERS)), -1)
    for row, text in zip(padded, texts, strict=True):
        row[: len(text)] = text
    distinct, tokens = np.unique(padded, return_inverse=True)
    words = matrix[distinct]
    words[0] = 0
    return torch.from_numpy(words).float(), torch.from_numpy(tokens.reshape(padded.shape))


@contextmanager
def _repeatable(seed: int) -> Iterator[None]:
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with torch.random.fork_rng():
            torch.manual_seed(seed)
            yield
    finally:
        torch.set_num_threads(threads)


def rmsprop(mean_squares: Mapping[nn.Parameter, Tensor]) -> None:
    """One step of RMSProp. `torch.optim` does the same, but takes seconds to import in each worker.

    `mean_squares` has the running mean of the squared gradient, for each tensor of weights.
    """
    with torch.no_grad():
        for weights, mean in mean_squares.items():
            assert weights.grad is not None
            mean.mul_(DECAY).addcmul_(weights.grad, weights.grad, value=1 - DECAY)
            weights.addcdiv_(weights.grad, mean.sqrt().add_(1e-8), value=-LEARNING_RATE)


def train(
    matrix: np.ndarray,
    texts: list[list[int]],
    extra: np.ndarray,
    labels: np.ndarray,
    epochs: int,
    dropout: float,
    seed: int,
) -> dict[str, np.ndarray]:
    features, targets = torch.from_numpy(extra).float(), torch.from_numpy(labels).long()
    with _repeatable(seed):
        network = Network(matrix.shape[1], extra.shape[1], dropout)
        mean_squares = {weights: torch.zeros_like(weights) for weights in network.parameters()}
        for _ in range(epochs):
            for rows in torch.randperm(len(texts)).split(BATCH_SIZE):
                logits = network(*batch(matrix, [texts[row] for row in rows]), features[rows])
                network.zero_grad()
                nn.functional.cross_entropy(logits, targets[rows]).backward()
                rmsprop(mean_squares)
    return {name: weights.numpy() for name, weights in network.state_dict().items()}


def classify(
    weights: dict[str, np.ndarray], matrix: np.ndarray, texts: list[list[int]], extra: np.ndarray
) -> np.ndarray:
    with _repeatable(0), torch.inference_mode():
        network = Network(matrix.shape[1], extra.shape[1], 0).eval()
        network.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})
        logits = network(*batch(matrix, texts), torch.from_numpy(extra).float())
    return (logits[:, 1] > logits[:, 0]).numpy()

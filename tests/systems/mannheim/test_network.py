import numpy as np
import torch

from scisumm.systems.mannheim import network


def test_pooling_and_its_gradient_equal_conv1d_s():
    torch.manual_seed(0)
    matrix = np.random.default_rng(0).normal(size=(20, 6)).astype("f4")
    texts, model = [[3, 1, 4, 1, 5, 9, 2, 6], [7], [0, 19, 0]], network.Network(6, 0, 0)
    ours = model.pool(*network.batch(matrix, texts))

    def convolved(text, taps):
        words = torch.nn.functional.pad(torch.from_numpy(matrix[text]).T, (0, len(taps) - 1))
        return torch.nn.functional.conv1d(words, taps.permute(2, 1, 0)).max(dim=1).values

    theirs = torch.stack(
        [torch.cat([convolved(t, taps) for taps in model.taps]) for t in texts]
    ).relu()
    torch.testing.assert_close(ours, theirs)
    torch.testing.assert_close(
        *(torch.autograd.grad(x.sum(), list(model.taps)) for x in (ours, theirs))
    )

import numpy as np
import torch

from scisumm.systems.mannheim import network
from scisumm.teaching.plain_cnn import PlainNetwork


def plain_copy(fast):
    """A plain network with the fast one's weights."""
    plain = PlainNetwork(fast.taps[0].shape[1], fast.dropout.p)
    biases = fast.bias.split(list(network.FILTERS.values()))
    for convolution, taps, bias in zip(plain.filters, fast.taps, biases, strict=True):
        convolution.load_state_dict({"weight": taps.permute(2, 1, 0), "bias": bias})
    plain.output.load_state_dict(fast.output.state_dict())
    return plain.train(fast.training)


def test_the_fast_network_gives_the_plain_one_s_scores_and_gradients():
    torch.manual_seed(0)
    matrix = np.random.default_rng(0).normal(size=(20, 6)).astype("f4")
    texts, fast = [[3, 1, 4, 1, 5, 9, 2, 6], [7], [0, 19, 0]], network.Network(6, 0, 0.5).eval()
    torch.nn.init.normal_(fast.bias)
    plain = plain_copy(fast)

    ours = fast(*network.batch(matrix, texts), torch.zeros(3, 0))
    theirs = torch.stack([plain(torch.from_numpy(matrix[text])) for text in texts])
    torch.testing.assert_close(ours, theirs)
    (ours.square().sum() + theirs.square().sum()).backward()
    for taps, convolution in zip(fast.taps, plain.filters, strict=True):
        torch.testing.assert_close(taps.grad.permute(2, 1, 0), convolution.weight.grad)


def test_our_steps_are_those_of_pytorch_s_rmsprop():
    torch.manual_seed(0)
    ours = torch.randn(4, 3, requires_grad=True)
    theirs = ours.detach().clone().requires_grad_()
    optimiser = torch.optim.RMSprop([theirs], network.LEARNING_RATE, alpha=network.DECAY)
    mean_squares = {ours: torch.zeros(4, 3)}
    for gradient in torch.randn(5, 4, 3):
        ours.grad, theirs.grad = gradient.clone(), gradient.clone()
        network.rmsprop(mean_squares)
        optimiser.step()
    assert torch.equal(ours, theirs)

"""GRACE's three ranking losses, each over the scores of one bug's methods and marks on the faulty ones."""

from collections.abc import Callable

from torch import Tensor
from torch.nn import functional


def listwise(scores: Tensor, faulty: Tensor) -> Tensor:
    """The cross-entropy of the faults under a softmax over all methods."""
    return -scores.log_softmax(0)[faulty].mean()


def pairwise(scores: Tensor, faulty: Tensor) -> Tensor:
    """The mean amount by which a fault falls short of leading another method by 1."""
    shortfalls = functional.relu(1 - scores[faulty, None] + scores[None, ~faulty])
    return shortfalls.sum() / max(shortfalls.numel(), 1)


def pointwise(scores: Tensor, faulty: Tensor) -> Tensor:
    """The cross-entropy of each method alone, as faulty or not."""
    return functional.binary_cross_entropy_with_logits(scores, faulty.to(scores.dtype))


LOSSES: dict[str, Callable[[Tensor, Tensor], Tensor]] = {
    loss.__name__: loss for loss in (listwise, pairwise, pointwise)
}


def listwise_padded(scores: Tensor, faulty: Tensor) -> Tensor:
    """For padded batches. It asks both that each fault rank high and that some fault come first."""
    shares = scores.log_softmax(-1)
    each = (shares * faulty).sum(-1) / faulty.sum(-1)
    some = shares.masked_fill(~faulty, -1e9).logsumexp(-1)
    return -(each + some).mean() / 2

"""Many samples from a known linear model, to see what SSE does on average."""

import math
from numbers import Integral

import numpy as np

from .fitting.design import MAX_CELLS
from .input_error import InputError
from .scoring import Floats

MAX_ROWS = 1000


def simulate_sse(n: int, p: int, samples: int = 5000, sigma: float = 1.0, seed: int = 0) -> Floats:
    """The SSE of a least-squares fit to each sample of `draw_samples`.

    >>> round(float(simulate_sse(n=10, p=3, sigma=2).mean()) / (10 - 3 - 1))
    4
    """
    design, responses = draw_samples(n, p, samples, sigma, seed)
    # Q's later columns span what no fit can reach, so a response's part in them is its residual.
    beyond_fit = np.linalg.qr(design, mode="complete").Q[:, p + 1 :]
    residuals = responses @ beyond_fit
    sse: Floats = np.einsum("ij,ij->i", residuals, residuals)
    return sse


def draw_samples(
    n: int, p: int, samples: int = 5000, sigma: float = 1.0, seed: int = 0
) -> tuple[Floats, Floats]:
    """One design (n rows: ones, then p normal predictors) and one row of responses per sample.

    Every true coefficient is 1, and each sample has fresh normal noise of size `sigma`.
    """
    if not all(isinstance(count, Integral) and count >= 0 for count in (n, p, samples, seed)):
        raise InputError("n, p, the number of samples and the seed must be whole numbers from 0.")
    if not p < n <= MAX_ROWS:
        raise InputError(f"n must be at least p + 1 and at most {MAX_ROWS:,}.")
    if n * samples > MAX_CELLS:
        raise InputError(f"n × samples must be at most {MAX_CELLS:,}.")
    if not 0 <= sigma < math.inf:
        raise InputError("sigma, the size of the noise, must be a number from 0 up.")
    random = np.random.default_rng(seed)
    design = np.column_stack([np.ones(n), random.standard_normal((n, p))])
    responses = random.standard_normal((samples, n))
    responses *= sigma
    responses += design.sum(axis=1)
    return design, responses

import numpy as np
import pytest
import statsmodels.api as sm

from metrics import InputError, simulate_sse
from metrics.simulation import draw_samples


@pytest.mark.parametrize(("n", "p"), [(2, 0), (10, 3), (100, 98)])
def test_each_value_is_the_sse_of_a_real_fit(n, p):
    design, responses = draw_samples(n, p, samples=5, sigma=3, seed=1)
    expected = [sm.OLS(response, design).fit().ssr for response in responses]
    assert simulate_sse(n, p, samples=5, sigma=3, seed=1) == pytest.approx(expected)


@pytest.mark.parametrize(("n", "p"), [(5, 1), (30, 20), (100, 0)])
def test_sse_over_the_noise_variance_is_chi_squared(n, p):
    ratios, df = simulate_sse(n, p, sigma=2) / 4, n - p - 1
    assert ratios.mean() == pytest.approx(df, abs=4 * np.sqrt(2 * df / 5000))
    assert ratios.var() == pytest.approx(2 * df, rel=0.15)


@pytest.mark.parametrize("n", [1, 2, 100])
def test_a_coefficient_for_each_row_leaves_no_error(n):
    assert simulate_sse(n, n - 1).tolist() == [0] * 5000


def test_the_seed_decides_the_samples():
    assert np.array_equal(simulate_sse(8, 2, seed=5), simulate_sse(8, 2, seed=5))
    assert not np.array_equal(simulate_sse(8, 2, seed=5), simulate_sse(8, 2, seed=6))


@pytest.mark.parametrize(
    "bad", [{"p": 5}, {"p": -1}, {"n": 5.5}, {"n": 1001}, {"samples": 10**8}, {"sigma": np.nan}]
)
def test_impossible_settings_are_refused(bad):
    with pytest.raises(InputError):
        simulate_sse(**{"n": 5, "p": 1} | bad)

"""A made-up college whose friendships follow the class year first, and the dormitory next."""

import numpy as np
import pandas as pd

import explorer as ex


def table(n=160, seed=0):
    """0 is a blank. Those who gave no year are loners, and gave no coin flip either."""
    rng = np.random.default_rng(seed)
    year, dorm = rng.integers(2005, 2010, n), rng.choice([7, 92, 93, 110], n)
    is_shy = rng.random(n) < 0.2
    odds = 0.01 + 0.3 * (year[:, None] == year) + 0.1 * (dorm[:, None] == dorm)
    odds *= np.outer(*[np.where(is_shy, 0.3, 1)] * 2)
    upper = np.triu(rng.random((n, n)) < odds, 1)
    columns = {
        "dorm": np.where(rng.random(n) < 0.2, 0, dorm),
        "year": np.where(is_shy, 0, year),
        "coin": np.where(is_shy, 0, rng.integers(1, 3, n)),
    }
    return 1.0 * (upper | upper.T), pd.DataFrame(columns)


def college(n=160, seed=0):
    return ex.Network.from_graph(*table(n, seed), categorical=["dorm"], missing=0)

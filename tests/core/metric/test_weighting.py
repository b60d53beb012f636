import numpy as np
import pytest
import scipy.sparse as sp
from sklearn.feature_extraction.text import TfidfTransformer

import explorer as ex
from explorer.core.features.encoder import fit_encoder
from explorer.core.features.weighting import fit_weighting

COUNTS = np.random.default_rng(0).poisson(0.2, size=(40, 30)) ** 3 * 1.0
COUNTS[3] = COUNTS[:30, 5] = 0


@pytest.mark.parametrize("form", [np.array, sp.csr_array])
def test_it_is_scikit_learns_tfidf_fitted_on_the_training_rows(form):
    ours = fit_weighting(form(COUNTS[:30]), "tfidf").apply(form(COUNTS))
    theirs = TfidfTransformer(sublinear_tf=True).fit(COUNTS[:30]).transform(COUNTS).toarray()
    assert sp.issparse(ours) == (form is sp.csr_array)
    np.testing.assert_allclose(sp.csr_array(ours).toarray(), theirs)


def encoder(X):
    return fit_encoder(ex.Network(np.zeros((len(X),) * 2), features=X), "auto", "auto")


def test_auto_takes_counts_and_frequencies_and_leaves_measurements():
    for X in COUNTS, COUNTS > 0, COUNTS / 1000:
        assert encoder(X * 1.0).weighting.name == "tfidf"
    for X in -COUNTS, COUNTS + 1, COUNTS[:, :8], 0 * COUNTS, ex.datasets.campus().features:
        assert encoder(X).apply(X) is X


def test_a_negative_count_is_refused():
    with pytest.raises(ValueError, match="is for counts"):
        fit_weighting(COUNTS, "tfidf").apply(-COUNTS)

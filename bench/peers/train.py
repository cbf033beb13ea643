"""scikit-learn's best solver for a table, at the loosest tolerance that reaches the optimum to 1e-8."""

from functools import partial

import numpy as np
import pandas as pd
from common import median_ms, once, report, task
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import OneHotEncoder

LARGEST_HESSIAN = 2500
MOST_DENSE_LEVELS = 500


def read(dense):
    frame = pd.read_csv(task["file"], keep_default_na=False)
    labels = pd.factorize(frame.pop(task["label"]))[0]
    numbers = frame.select_dtypes("number").to_numpy(float)
    numbers = (numbers - numbers.mean(axis=0)) / numbers.std(axis=0)
    categories = frame.select_dtypes(exclude="number")
    if categories.empty:
        return numbers, labels
    levels = OneHotEncoder(sparse_output=not dense).fit_transform(categories)
    return (np.hstack([numbers, levels]) if dense else sparse.hstack([numbers, levels], format="csr")), labels


def fit(solver, tolerance, dense, data=None):
    return LogisticRegression(C=1 / task["l2"], solver=solver, tol=tolerance, max_iter=3000).fit(*(data or forms[dense]))


def objective(model):
    features, labels = forms[False]
    truth = model.predict_proba(features)[np.arange(len(labels)), labels]
    return -np.log(truth).sum() + task["l2"] / 2 * (model.coef_**2).sum()


def fastest(candidates, is_accurate):
    """Of (name, ways from loosest to tightest tolerance), the quickest way whose result is accurate."""
    best = None
    for name, ways in candidates:
        for way in ways:
            ms, result = once(way)
            if best and ms > 2 * best[0] + 5:
                break
            if is_accurate(result):
                ms = median_ms(way) if ms < 100 else ms
                if not best or ms < best[0]:
                    best = (ms, name, way)
                break
    return best and best[1:]


forms = {False: read(False)}
features, labels = forms[False]
if sparse.issparse(features) and features.shape[1] <= MOST_DENSE_LEVELS:
    forms[True] = read(True)
vectors = 1 if labels.max() == 1 else labels.max() + 1
solvers = ["newton-cholesky"] * int(features.shape[1] * vectors <= LARGEST_HESSIAN) + ["newton-cg", "lbfgs"]
optimum = objective(fit(solvers[0], 1e-10, False))
candidates = [
    (solver, [partial(fit, solver, 10.0**-digits, dense) for digits in range(4, 11)]) for solver in solvers for dense in forms
]
solver, way = fastest(candidates, lambda model: objective(model) <= optimum * (1 + 1e-8))
model, dense = way(), way.args[2]
report(
    {
        "name": f"scikit-learn {solver}",
        "arrays": median_ms(way),
        "file": median_ms(lambda: way(read(dense))),
        "answer": {"objective": optimum},
    }
)

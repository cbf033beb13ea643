"""scipy on the scaled dual, by each method that reaches our accuracy, and for ranges also cvxpy."""

import json
from functools import partial

import numpy as np
import pandas as pd
from common import median_ms, report, task
from scipy.optimize import minimize

constraints = task["constraints"]
low = np.array([c.get("equals", c.get("min")) for c in constraints])
high = np.array([c.get("equals", c.get("max")) for c in constraints])
ranged = (low < high).any()


def read():
    return pd.read_csv(task["file"])[[c["mean"] for c in constraints]].to_numpy(float)


def solve(method, tolerance, table=None):
    table = values if table is None else table
    scale = table.std(axis=0)
    features = (table - (low + high) / 2) / scale
    slack = (high - low) / 2 / scale
    count = len(constraints)
    last = {}

    def dual(multipliers):
        scores = features @ multipliers
        top = scores.max()
        p = np.exp(scores - top)
        total = p.sum()
        p /= total
        last.update(at=multipliers.copy(), p=p, mean=p @ features)
        return top + np.log(total), last["mean"]

    def hessian(multipliers):
        if not np.array_equal(multipliers, last.get("at")):
            dual(multipliers)
        weighted = features * np.sqrt(last["p"])[:, None]
        return weighted.T @ weighted - np.outer(last["mean"], last["mean"])

    def split_dual(parts):
        value, gradient = dual(parts[:count] - parts[count:])
        return value + slack @ (parts[:count] + parts[count:]), np.r_[slack + gradient, slack - gradient]

    options = {"gtol": tolerance, **({"ftol": 0} if method == "L-BFGS-B" else {})}
    if ranged:
        minimize(split_dual, np.zeros(2 * count), jac=True, method=method, bounds=[(0, None)] * (2 * count), options=options)
    else:
        hess = hessian if method == "trust-exact" else None
        minimize(dual, np.zeros(count), jac=True, hess=hess, method=method, options=options)
    return last["p"]


def miss(p):
    mean = p @ values
    return (np.maximum(low - mean, mean - high) / np.ptp(values, axis=0)).max()


def with_cvxpy(table):
    import cvxpy as cp

    p = cp.Variable(len(table))
    means = table.T @ p
    cp.Problem(cp.Maximize(cp.sum(cp.entr(p))), [cp.sum(p) == 1, means >= low, means <= high]).solve(solver="CLARABEL")
    return p.value


def result(name, way):
    p = np.maximum(way(values), 1e-300)
    return {
        "name": name,
        "arrays": median_ms(lambda: way(values)),
        "file": median_ms(lambda: way(read())),
        "served": median_ms(lambda: json.dumps(way(read()).tolist())),
        "answer": {"entropy": -p @ np.log(p)},
    }


values = read()
methods = ["L-BFGS-B"] if ranged else ["trust-exact", "L-BFGS-B"]
ways = {method: [partial(solve, method, 10.0**-digits) for digits in range(7, 13)] for method in methods}
chosen = {method: next((way for way in ways[method] if miss(way()) <= 1e-9), None) for method in methods}
results = [result(f"scipy {method}", way) for method, way in chosen.items() if way]
if not results:
    nearest = min(methods, key=lambda method: miss(ways[method][-1]()))
    results.append(result(f"scipy {nearest}, short of 1e-9", ways[nearest][-1]))
report(*results, *([result("cvxpy Clarabel", with_cvxpy)] if ranged else []))

"""The peers of classify on a table, of evaluate and of measure."""

import json

import numpy as np
import pandas as pd
from common import median_ms, report, task
from scipy import stats
from scipy.spatial import distance
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def read():
    return pd.read_csv(task["file"])


def classify(frame):
    """The five likeliest labels of each row, as our answer lists them."""
    probabilities = model.predict_proba(frame.drop(columns="label").to_numpy())
    top = np.argsort(-probabilities, axis=1)[:, :5]
    return {
        "label": model.classes_[top].tolist(),
        "probability": np.take_along_axis(probabilities, top, 1).tolist(),
        "entropy": stats.entropy(probabilities, axis=1).tolist(),
    }


def evaluate(frame):
    probabilities = model.predict_proba(frame.drop(columns="label").to_numpy())
    labels = pd.Categorical(frame.label, model.classes_).codes
    predicted = probabilities.argmax(axis=1)
    metrics.brier_score_loss(labels, probabilities)
    metrics.precision_recall_fscore_support(labels, predicted)
    metrics.confusion_matrix(labels, predicted)
    return {"crossEntropy": metrics.log_loss(labels, probabilities), "accuracy": metrics.accuracy_score(labels, predicted)}


def measure(pair):
    p, q = pair
    return {"entropy": stats.entropy(p), "divergence": stats.entropy(p, q), "jensenShannon": distance.jensenshannon(p, q) ** 2}


rows = read()
work = {"classify": classify, "evaluate": evaluate, "measure": measure}[task["operation"]]
prepare = (lambda frame: (frame.p.to_numpy(), frame.q.to_numpy())) if work is measure else (lambda frame: frame)
if work is not measure:
    model = make_pipeline(StandardScaler(), LogisticRegression(solver="newton-cholesky", tol=1e-10))
    model.fit(rows.drop(columns="label").to_numpy(), rows.label)
prepared = prepare(rows)
report(
    {
        "name": "scipy" if work is measure else "scikit-learn",
        "arrays": median_ms(lambda: work(prepared)),
        "file": median_ms(lambda: work(prepare(read()))),
        "served": median_ms(lambda: json.dumps(work(prepare(read())))),
        "answer": {name: np.ravel(value)[0] for name, value in work(prepared).items() if name != "label"},
    }
)

"""A tuned scikit-learn pipeline: tf-idf over word and character n-grams, then logistic regression."""

import pandas as pd
from common import median_ms, once, report, task
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline, make_union


def read(path):
    return pd.read_csv(path, keep_default_na=False)


def train():
    rows = read(task["file"])
    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
    characters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    return make_pipeline(make_union(words, characters), LogisticRegression(C=1 / task["l2"], max_iter=1000)).fit(rows.text, rows.label)


train_ms, model = once(train)
# Row-major weights would be copied for every call.
model[-1].coef_ = model[-1].coef_.copy(order="F")
test = read(task["test"])
texts = test.text.tolist()
many = [texts[i % len(texts)] for i in range(task["batch"])]
report(
    {
        "name": "scikit-learn pipeline",
        "file": train_ms,
        "answer": {
            "accuracy": model.score(test.text, test.label),
            "one": median_ms(lambda: [model.predict_proba([text]) for text in texts[:100]]) / 100,
            "many": median_ms(lambda: model.predict_proba(many)),
        },
    }
)

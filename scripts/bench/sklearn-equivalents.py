"""Prints, as JSON, the test accuracy of scikit-learn's nearest equivalent of each method on two LIBSVM files."""
import json
import sys

from sklearn.datasets import load_svmlight_files
from sklearn.decomposition import TruncatedSVD
from sklearn.linear_model import RidgeClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer
from sklearn.svm import LinearSVC

EQUIVALENTS = {
    "Rocchio": NearestCentroid(),
    "naive Bayes": MultinomialNB(alpha=1),
    "nearest neighbours": KNeighborsClassifier(10, metric="cosine", weights=lambda distance: 1 - distance + 1e-9),
    # Its alpha is 1 / 2C.
    "least squares": RidgeClassifier(alpha=0.5),
    "network": MLPClassifier((100,), random_state=1),
    "LSI": make_pipeline(TruncatedSVD(300, random_state=1), Normalizer(), LinearSVC(C=1)),
}

train, train_labels, test, test_labels = load_svmlight_files(sys.argv[1:3])
print(json.dumps({name: 100 * each.fit(train, train_labels).score(test, test_labels) for name, each in EQUIVALENTS.items()}))

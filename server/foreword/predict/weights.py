"""The mixture's weights. tests/benchmarks/fit_prediction.py fits them and writes this file."""

WEIGHTS = {
    "every": {"capital": -1.28, "lower": -1.93, "fit": 0.53, "doubled": -1.68, "next": 1.0},
    "pack": {
        "ngram": 0.58,
        "frequency": 0.31,
        "rest": -0.39,
        "rest_of_all": 1.02,
        "rest_frequency": -0.11,
        "rest_backoff": -0.27,
        "peak": 1.89,
    },
    "used": {
        "one": -4.72,
        "used": 1.09,
        "ngram": 0.36,
        "frequency": -0.36,
        "repeats": 0.56,
        "unknown": -1.03,
    },
    "stem": {"one": -4.49, "stem": 0.69, "ngram": 0.3, "repeats": 0.3},
    "after1": {
        "one": 0.57,
        "after1": 1.36,
        "after1_total": -0.96,
        "fit": -0.34,
        "repeats": 0.87,
        "backoff": 0.46,
        "used": 0.36,
    },
    "after2": {"one": 0.22, "after2": 2.34, "fit": -0.35, "backoff": 0.4, "after1_total": -0.45},
    "habit0": {
        "one": 1.73,
        "habit0": 0.75,
        "habit0_total": -1.09,
        "ngram": 0.41,
        "frequency": -0.27,
    },
    "habit1": {"one": -2.85, "habit1": 1.62, "habit1_total": -0.85, "backoff": 0.45, "fit": -0.28},
    "habit2": {"one": -0.36, "habit2": 1.55, "habit1_total": -0.58, "backoff": 0.53, "fit": -0.35},
}

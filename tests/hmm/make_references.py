"""Prints tests/fixtures/hmmlearn.json. Needs hmmlearn, which the benchmarks' peers include."""

import hashlib
import json
from functools import reduce

import hmmlearn
import numpy as np
from hmmlearn import hmm

from cases import CASES, EVERY, LENGTHS, ROUNDS, SYMBOLS, make


def reference(name):
    model, rows = make(name)
    emissions, values = model["emissions"], np.array(rows)
    settings = dict(n_components=len(model["states"]), init_params="", n_iter=ROUNDS, tol=-np.inf)
    gaussian = emissions[0]["kind"] == "gaussian"
    if gaussian:
        peer = hmm.GaussianHMM(covars_prior=0, **settings)
        peer.n_features = len(emissions)
        peer.means_ = np.array([e["means"] for e in emissions]).T
        peer.covars_ = np.array([e["variances"] for e in emissions]).T
    else:
        # hmmlearn has one categorical column, so several become one of their combinations.
        peer = hmm.CategoricalHMM(**settings)
        tables = [np.array(e["probabilities"]) for e in emissions]
        peer.emissionprob_ = np.array([reduce(np.kron, chances) for chances in zip(*tables)])
        values = np.ravel_multi_index(values.T, [SYMBOLS] * len(tables))[:, None]
    peer.startprob_, peer.transmat_ = np.array(model["start"]), np.array(model["transitions"])
    result = {
        "path": hashlib.sha256(bytes(peer.predict(values, LENGTHS).tolist())).hexdigest(),
        "posteriors": peer.predict_proba(values, LENGTHS)[::EVERY].round(9).tolist(),
    }
    if gaussian or len(emissions) == 1:
        peer.fit(values, LENGTHS)
        result["trained"] = {
            "start": peer.startprob_.tolist(),
            "transitions": peer.transmat_.round(9).tolist(),
            "training": {"log_likelihood": peer.monitor_.history[-1]},
            "emissions": [
                {"means": peer.means_[:, i].tolist(), "variances": peer.covars_[:, i, i].tolist()}
                if gaussian
                else {"probabilities": peer.emissionprob_.tolist()}
                for i in range(len(emissions))
            ],
        }
    return result


print(json.dumps({"hmmlearn": hmmlearn.__version__, **{name: reference(name) for name in CASES}}))

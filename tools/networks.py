"""Training the small networks that the package ships."""

import numpy as np

BATCH, RATE = 256, 3e-3


def train_network(features, targets, chances, units, steps, decay, dropout):
    """One hidden layer, by Adam. Dropout keeps it from leaning on what suits a few languages."""
    rng, width = np.random.default_rng(0), features.shape[1]
    weights = [
        rng.normal(0, 0.5 / width**0.5, (width, units)).astype("f4"),
        np.zeros(units, "f4"),
        rng.normal(0, 0.2, units).astype("f4"),
        np.full(1, -1, "f4"),
    ]
    speeds, squares = ([np.zeros_like(each) for each in weights] for _ in range(2))
    masks = ((rng.random((32 * BATCH, width)) > dropout) / (1 - dropout)).astype("f4")
    batches = rng.choice(len(targets), (steps, BATCH), p=chances / chances.sum())
    for step, rows in enumerate(batches):
        inputs = features[rows] * masks[rng.integers(len(masks) - BATCH) :][:BATCH]
        hidden = np.maximum(inputs @ weights[0] + weights[1], 0)
        errors = (1 / (1 + np.exp(-hidden @ weights[2] - weights[3])) - targets[rows]) / BATCH
        back = np.outer(errors, weights[2]) * (hidden > 0)
        gradients = [
            inputs.T @ back + decay * weights[0],
            back.sum(axis=0),
            errors @ hidden + decay * weights[2],
            errors.sum(keepdims=True),
        ]
        for weight, gradient, speed, square in zip(
            weights, gradients, speeds, squares, strict=True
        ):
            speed += 0.1 * (gradient - speed)
            square += 0.01 * (gradient**2 - square)
            weight -= RATE * (1 - step / steps) * speed / (np.sqrt(square) + 1e-8)
    return weights

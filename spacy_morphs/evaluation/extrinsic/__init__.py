"""Evaluation by use: document vectors, parallel text and reaction times."""

"""Scores predicted analyses against a gold standard."""

"""Segmenters, which cut words into morphs."""

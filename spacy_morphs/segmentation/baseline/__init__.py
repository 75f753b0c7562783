"""Morfessor Baseline."""

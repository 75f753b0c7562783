"""Allomorfessor Baseline."""

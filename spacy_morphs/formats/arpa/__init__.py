"""ARPA files: back-off n-gram models as text."""

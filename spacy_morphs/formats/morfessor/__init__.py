"""Morfessor's text and binary models."""

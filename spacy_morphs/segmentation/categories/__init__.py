"""Morfessor Categories-MAP, and the tagger that every method uses."""

"""Models of word order."""

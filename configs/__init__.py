"""Configs for `spacy train` and `spacy assemble`, which `spacy-morphs config` prints."""

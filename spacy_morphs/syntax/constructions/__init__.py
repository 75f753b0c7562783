"""Phrase constructions with open slots, learned by description length."""

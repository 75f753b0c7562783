"""Unicode, folding, tokens and sentences."""

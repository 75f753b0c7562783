"""The default analyzer, which groups attested words into families."""

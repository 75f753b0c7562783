"""Language models over words, letters or morphs."""

"""spaCy pipeline components. spaCy imports these at every start, so they load lazily."""

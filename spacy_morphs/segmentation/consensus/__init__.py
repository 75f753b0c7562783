"""The default method: many weak classifiers of each cut, weighed and distilled into one model."""

"""The default method: many weak judges of each cut, weighed and distilled into one model."""

"""Options, training loops and saved state of each kind of model."""

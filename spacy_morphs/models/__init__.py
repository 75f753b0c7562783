"""What every kind of model shares."""

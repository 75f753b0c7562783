"""Files: reading, writing, and the model file."""

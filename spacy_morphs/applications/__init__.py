"""What is built on trained models."""

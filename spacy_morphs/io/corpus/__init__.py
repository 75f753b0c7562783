"""Running text and word counts from the files that users name."""

"""Other tools' file formats, one to a module."""

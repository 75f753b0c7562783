from . import records, token_table

__all__ = ["records", "token_table"]

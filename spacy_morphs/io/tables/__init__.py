"""The one reader of tables, and each kind of table that users bring."""

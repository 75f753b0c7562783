"""Analyzers: base forms, stems and the variants of affixes."""

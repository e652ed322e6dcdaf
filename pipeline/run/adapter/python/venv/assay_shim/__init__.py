"""Assay's side of a test run. It needs Python 3.9 and nothing installed."""

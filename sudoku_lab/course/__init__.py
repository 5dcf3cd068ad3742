"""The exercises, with their cases, and the worksheets."""

"""SVG pictures of boards and tables, and the layout of a tree, made from plain values."""

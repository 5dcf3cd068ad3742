"""The player: a page of controls around a Renderer, in a notebook or saved as a file."""

# Version ranges are in pyproject.toml. pip checks these packages against them.
name: sudoku-lab
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Binder reads a version only when it is pinned with =. On 3.11, JupyterLab's debugger prints
  # a warning whenever a search is traced.
  - python=3.13
  - anywidget
  - charset-normalizer
  - ipywidgets
  - jupyterlab
  - matplotlib-base
  - numpy
  - pygments
  - pip
  - pip:
      - .

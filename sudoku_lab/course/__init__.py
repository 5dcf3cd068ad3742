"""The exercises, with their cases, and the worksheets.

catalogue.py    `mark`
exercises.py    every exercise by its name, from the files that hold one subject each
definition.py   how those files define an exercise
samples.py      inputs that several subjects share
worksheets.py   searches to trace on paper
"""

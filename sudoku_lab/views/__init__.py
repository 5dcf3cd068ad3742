"""SVG pictures, the stepper and the plots. Importing this package loads none of them."""

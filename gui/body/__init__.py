"""This package has the clickable body diagram, the layout of its labels, and the editor of body plans."""

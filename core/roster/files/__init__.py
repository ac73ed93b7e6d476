"""This package has a reader for each kind of file that holds a table. Each gives cells as a spreadsheet shows them."""

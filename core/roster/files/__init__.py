"""This package has a reader for each kind of file that holds a table: CSV, xls, xlsx and ods. Each gives text cells."""

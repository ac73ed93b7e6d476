"""This package imports rosters from spreadsheets and virtual tabletops, and exports them as CSV.

It also holds the search that finds creatures, skills and statuses by name.
"""

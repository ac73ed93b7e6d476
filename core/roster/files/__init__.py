"""The kinds of file that hold a table, each read into cells as a spreadsheet shows them."""

__all__: list[str] = []

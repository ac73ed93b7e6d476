"""This package holds the migrations, each of which turns a file of an older version into the next version.

A migration works on plain JSON, and spells out the old release's defaults and rules that it needs. So its result stays
the same however Kyusho's types change.
"""

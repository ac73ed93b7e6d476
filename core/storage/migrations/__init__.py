"""Bringing files of an older version up to the next.

A migration works on plain JSON, and spells out whatever of the old release's defaults and rules it needs. So it means
the same whatever becomes of the types.
"""

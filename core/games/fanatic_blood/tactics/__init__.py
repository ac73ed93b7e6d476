"""This package chooses the actions of Fanatic Blood's combatants, for a forecast or a suggestion.

A choice is measured as a share: the part of the way to dropping a combatant that it covers, or that it undoes. Shares
of different combatants are compared as worths, which are shares weighted by how dangerous each combatant is.
"""

"""The mode `scorekeeper`, for people who play with their own cards and dice.

A game gives a few lines of data to one of `Life`, `Points` and `Tokens`, and is joined to it by
`with_scorekeeper`.
"""

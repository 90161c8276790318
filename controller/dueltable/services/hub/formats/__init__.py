"""Who plays whom, and who leads. Pure: the same results always give the same pairings."""

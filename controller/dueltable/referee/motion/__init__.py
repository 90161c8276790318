"""From the pieces' places in each frame of a video to a flick: who struck whom, and in what order.

A place is a complex number, and the unit of length is a disc's diameter.
"""

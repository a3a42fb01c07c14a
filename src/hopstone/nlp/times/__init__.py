"""When things happen.

`expressions` finds a sentence's dates, `clock` resolves them as the text goes on, and `anchoring` gives each event and
fact its time.
"""

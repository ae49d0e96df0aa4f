"""Tournaments. `pairing` and `progress` are pure, `entries` is what people ask for, and `running`
is what happens by itself.
"""

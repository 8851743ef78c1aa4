"""Bots playing each other many times, and what can be learnt from that; see docs/lab.md.

The lab imports code that a user names, so only the command line may import the lab.
"""

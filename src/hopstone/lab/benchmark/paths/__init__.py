"""PILOT's A/B study (Son et al., 2023, 3.6 and 3.7): is a path through our bridge better than one through any other?"""

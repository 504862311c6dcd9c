"""Measurements that are too slow, or too much at the mercy of a busy machine, to be tests."""

"""Finds the mistakes in a program without running it."""

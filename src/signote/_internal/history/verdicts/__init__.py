"""Gives each claim its verdict."""

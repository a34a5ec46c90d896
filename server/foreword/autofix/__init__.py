"""Decide which fixes may be applied without confirmation. Start reading at fixer.py."""

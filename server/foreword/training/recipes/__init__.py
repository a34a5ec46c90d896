"""Rebuild the shipped packs from their recipes. Start reading at `build.py`."""

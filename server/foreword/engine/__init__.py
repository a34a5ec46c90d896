"""Checks, fixes and completes, over data that it is handed: no files and no clock."""

from foreword.engine.completion import Completion
from foreword.engine.core import Engine
from foreword.engine.draft import Draft
from foreword.spell.findings import Finding, Fix

__all__ = ["Completion", "Draft", "Engine", "Finding", "Fix"]

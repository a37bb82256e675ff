"""An address with its QR code."""

from __future__ import annotations

from functools import lru_cache

import segno

from forest_shuffle.ui.web.taps import Reply


@lru_cache(maxsize=64)
def link_reply(address: str) -> Reply:
    return {"address": address, "code": ["".join(map(str, row)) for row in segno.make(address, error="l").matrix]}

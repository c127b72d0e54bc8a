"""Proofing a manuscript: its doubtful breaks, the review page, and its own exception lists."""

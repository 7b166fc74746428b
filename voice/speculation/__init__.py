"""Speculation: work done while the student is still answering. None of it is stored."""

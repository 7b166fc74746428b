"""Prometheus metrics and per-interview tracing."""

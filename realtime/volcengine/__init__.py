"""Volcengine's end-to-end realtime dialogue service, used in push-to-talk mode."""

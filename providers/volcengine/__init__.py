"""Volcengine's authentication, frame format and connections."""

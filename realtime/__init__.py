"""Connections to speech-to-speech services, which their recognizers and synthesizers share."""

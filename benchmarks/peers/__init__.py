"""Viva beside Pipecat, LiveKit Agents and a bare relay, against the same simulated providers."""

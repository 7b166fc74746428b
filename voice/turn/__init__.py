"""Turn-taking: state, endpointing, barge-in and timers."""

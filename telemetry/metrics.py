"""The Prometheus metrics, in one list."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1, 2, 5, 10)

TURN_SECONDS = Histogram("viva_turn_seconds", "Time from commit to reply, by stage", ["stage"], buckets=_SECONDS)
FAILOVERS = Counter("viva_failovers", "Calls on which a provider failed and the next was tried", ["provider"])
LIVE_INTERVIEWS = Gauge("viva_live_interviews", "Connected interviews", multiprocess_mode="livesum")
LOOP_LAG_SECONDS = Histogram("viva_event_loop_lag_seconds", "How late the event loop runs a timer", buckets=_SECONDS)

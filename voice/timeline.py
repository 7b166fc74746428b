"""The subscriber that turns session events into timeline entries for the inspector."""

import time

from telemetry.metrics import TURN_SECONDS
from voice.event_bus import EventBus
from voice.events import DecisionMade, StateTransitioned, StorageAvailabilityChanged, TurnTimed

_MAX_PENDING_ENTRIES = 500

type TimelineEntry = dict[str, object]


class TimelineRecorder:
    def __init__(self, bus: EventBus) -> None:
        self._entries: list[TimelineEntry] = []
        bus.subscribe(StateTransitioned, self._on_state_transitioned)
        bus.subscribe(DecisionMade, self._on_decision_made)
        bus.subscribe(TurnTimed, self._on_turn_timed)
        bus.subscribe(StorageAvailabilityChanged, self._on_storage_availability_changed)

    def record_entry(self, kind: str, attributes: dict[str, object]) -> None:
        """Providers reach this through telemetry.tracing.record_event."""
        if len(self._entries) < _MAX_PENDING_ENTRIES:
            self._entries.append({"at": round(1000 * time.time()), "kind": kind, **attributes})

    def take_entries(self) -> list[TimelineEntry]:
        entries, self._entries = self._entries, []
        return entries

    def _on_state_transitioned(self, event: StateTransitioned) -> None:
        state = event.transition.interview_state
        counters = {"questionIndex": state.question_index, "followUpCount": state.follow_up_count}
        self.record_entry("state", {"event": event.transition.event, "state": state.state, **counters})

    def _on_decision_made(self, event: DecisionMade) -> None:
        decision = event.decision
        attributes: dict[str, object] = {
            "move": decision.action,
            "reason": decision.reason,
            "point": decision.point_index,
            "covered": decision.covered_points,
        }
        if verdicts := event.verdicts:
            attributes["basis"] = {
                "messageId": event.message_id,
                "judge": verdicts.source,
                "covered": sorted(verdicts.assessment.covered),
                "unsure": sorted(verdicts.assessment.unsure),
                "wrong": sorted(verdicts.assessment.wrong),
            }
        self.record_entry("decision", attributes)

    def _on_turn_timed(self, event: TurnTimed) -> None:
        for stage, seconds in event.stage_seconds.items():
            TURN_SECONDS.labels(stage).observe(seconds)
        self.record_entry("turn", {stage: round(1000 * seconds) for stage, seconds in event.stage_seconds.items()})

    def _on_storage_availability_changed(self, event: StorageAvailabilityChanged) -> None:
        if not event.is_available:
            self.record_entry("error", {"error": "The database was unavailable."})

"""Turn-taking, the interview clock and the event bus on virtual time."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interview.dialog.intents import Intent
from interview.dialog.transcript import Ending
from interview.planning.plan import Options, Plan
from tests.support.message_types import CLIENT_MESSAGE_TYPES
from tts.base import BYTES_PER_SECOND, Word
from voice.errors import RejectedMessageError
from voice.event_bus import EventBus
from voice.events import EndRequested, ExamPauseEnded, PauseChanged, StorageAvailabilityChanged
from voice.messages import TimeWarning
from voice.output.playback import PlaybackTracker, Span
from voice.transport.protocol import decode_message
from voice.turn import endpointing
from voice.turn.barge_in import is_barge_in
from voice.turn.clock import InterviewClock
from voice.turn.endpointing import get_endpointing_delay
from voice.turn.state import ANSWERING_STATES, WINDOW_SECONDS, TurnAction, TurnState, TurnStateMachine


class Simulation:
    def __init__(self, is_echo=False):
        self.now = 0.0
        self.machine = TurnStateMachine(lambda: self.now, lambda: is_echo)

    def advance_time(self, seconds):
        self.now += seconds
        expired = iter(self.machine.timers.pop_expired, None)
        return [action for name in expired for action in self.machine.process_timer(name)]

    def feed_voice(self, seconds, is_voiced=True):
        windows = range(round(seconds / WINDOW_SECONDS))
        return [action for _ in windows for action in self.machine.process_window(is_voiced=is_voiced)]

    def feed_silence(self, seconds):
        return self.feed_voice(seconds, is_voiced=False)


def test_silence_timeout_starts_when_playback_ends():
    simulation = Simulation()
    simulation.machine.start_speaking()
    simulation.machine.expect_playback_end(20)
    assert (simulation.advance_time(19), simulation.advance_time(1)) == ([], [TurnAction.FINISH_PLAYBACK])
    simulation.machine.start_waiting(question_heard=True)
    assert (simulation.advance_time(29), simulation.advance_time(1)) == ([], [TurnAction.REPORT_SILENCE])


def test_answer_limit_warns_first_and_stops_in_a_pause():
    simulation = Simulation()
    simulation.machine.start_waiting(question_heard=True)
    simulation.machine.start_listening()
    assert simulation.advance_time(330) == [TurnAction.WARN_ANSWER_LIMIT]
    simulation.machine.timers.set_paused(True)
    assert simulation.advance_time(1000) == []
    simulation.machine.timers.set_paused(False)
    assert (simulation.advance_time(29), simulation.advance_time(1)) == ([], [TurnAction.ENFORCE_ANSWER_LIMIT])


@pytest.mark.parametrize(
    ("style", "expected_elapsed", "expected_absences"), [("exam", 300, [200]), ("practice", 100, [])]
)
async def test_interview_clock_stops_for_outages_and_for_practice_pauses(style, expected_elapsed, expected_absences):
    now, bus, published = 0, EventBus(), []
    bus.subscribe(object, published.append)
    clock = InterviewClock(bus, Plan("en", (), Options(style=style, time_limit_minutes=10)), 100, 0, lambda: now)
    bus.publish(PauseChanged(is_paused=True))
    now += 200
    bus.publish(StorageAvailabilityChanged(is_available=False))
    now += 1000
    bus.publish(StorageAvailabilityChanged(is_available=True), PauseChanged(is_paused=False))
    assert (clock.elapsed_seconds, clock.fault_seconds) == (expected_elapsed, 1000)
    assert [event.seconds for event in published if isinstance(event, ExamPauseEnded)] == expected_absences
    published.clear()
    for seconds in (540 - expected_elapsed, 60):
        now += seconds
        clock.poll_deadlines()
    assert published == [TimeWarning(scope="interview", remaining_ms=60_000), EndRequested(Ending.TIME_UP)]


def test_event_published_by_a_handler_is_delivered_after_the_current_event():
    bus, calls = EventBus(), []
    bus.subscribe(int, lambda event: (bus.publish("nested"), calls.append(("first", event))))
    bus.subscribe(object, lambda event: calls.append(("second", event)))
    bus.publish(1)
    assert calls == [("first", 1), ("second", 1), ("second", "nested")]


def test_unfinished_final_transcript_extends_the_endpointing_delay():
    simulation = Simulation()
    simulation.machine.start_waiting(question_heard=True)
    assert simulation.feed_voice(1) == [TurnAction.OPEN_ANSWER, TurnAction.ANNOUNCE_ANSWER]
    simulation.machine.update_endpointing(1.0)
    assert simulation.feed_silence(1.1) == [TurnAction.START_COUNTDOWN, TurnAction.CLOSE_STREAM]
    assert simulation.machine.update_endpointing(6.0, is_final=True) == [TurnAction.START_COUNTDOWN]
    assert (simulation.feed_silence(4), simulation.feed_silence(1)) == ([], [TurnAction.PROPOSE_END_OF_TURN])
    assert simulation.feed_voice(0.1) == [TurnAction.STOP_COUNTDOWN, TurnAction.REOPEN_STREAM]


def test_click_or_echo_does_not_pause_playback():
    for simulation, seconds in ((Simulation(), 0.1), (Simulation(is_echo=True), 5)):
        simulation.machine.start_speaking()
        assert simulation.feed_voice(seconds) + simulation.feed_silence(1) == []


def test_long_sound_interrupts_without_a_transcript():
    simulation = Simulation()
    simulation.machine.start_speaking()
    assert simulation.feed_voice(1) == [TurnAction.PAUSE_PLAYBACK, TurnAction.OPEN_ANSWER]
    assert simulation.advance_time(10) == [TurnAction.INTERRUPT_PLAYBACK, TurnAction.ANNOUNCE_ANSWER]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(
        st.tuples(st.sampled_from(["feed_voice", "feed_silence", "advance_time", "words"]), st.floats(0, 6)),
        max_size=25,
    )
)
def test_silence_after_any_input_resumes_playback_or_ends_the_turn(events):
    simulation = Simulation()
    simulation.machine.start_speaking()
    actions = []
    for event, amount in events:
        actions += (
            simulation.machine.update_endpointing(amount or None)
            if event == "words"
            else getattr(simulation, event)(amount)
        )
    actions += simulation.feed_silence(7) + simulation.machine.update_endpointing(1.0, is_final=True)
    assert simulation.machine.state in (TurnState.SPEAKING, TurnState.TENTATIVE_END_OF_TURN)
    assert actions.count(TurnAction.OPEN_ANSWER) == (simulation.machine.state in ANSWERING_STATES) + actions.count(
        TurnAction.DROP_ANSWER
    )


@pytest.mark.parametrize(
    ("text", "is_complete", "expected_delay"),
    [
        ("是数组，回答完毕。", False, endpointing.SIGN_OFF_DELAY),
        ("It is an array. That's all, thanks.", False, endpointing.SIGN_OFF_DELAY),
        ("是数组加链表。", True, endpointing.COMPLETE_DELAY),
        ("是数组加链表。", False, endpointing.DEFAULT_DELAY),
        ("是数组，然后……", True, endpointing.UNFINISHED_DELAY),
        ("It is an array, and, um", True, endpointing.UNFINISHED_DELAY),
        ("是数组，让我想一下", True, endpointing.THINKING_DELAY),
        ("嗯", False, None),
    ],
)
def test_endpointing_delay_depends_on_last_words_and_rubric(text, is_complete, expected_delay):
    assert get_endpointing_delay(text, is_complete=is_complete) == expected_delay


def test_request_has_a_short_endpointing_delay():
    assert get_endpointing_delay("再说一遍", is_complete=False, intent=Intent.REPEAT) == endpointing.REQUEST_DELAY


def test_backchannel_and_echo_are_not_barge_in():
    asked = "Next question. What is the difference between a process and a thread?"
    assert not any(is_barge_in(text, asked) for text in ("", "Okay.", "difference between the process and"))
    assert all(
        is_barge_in(text, asked) for text in ("Skip", "A process owns its memory", "Can you repeat the question")
    )


def test_played_text_ends_at_the_playback_position():
    playback = PlaybackTracker(lambda: 0)
    words = [Word("Second", 300), Word("sentence", 1800), Word("here", 2000)]
    playback.spans = [
        Span("First. ", False, 0, 2),
        Span("Second sentence here. ", True, 2, 4, words),
        Span("Third?", True),
    ]
    playback.add_audio(4 * BYTES_PER_SECOND)
    assert (playback.get_played_text(3), playback.is_question_played(3)) == ("First. Second", False)


@settings(derandomize=True, max_examples=300)
@given(
    st.text()
    | st.builds(
        lambda kind, name, value: json.dumps({"type": kind, "data": {name: value}}),
        st.sampled_from(CLIENT_MESSAGE_TYPES),
        st.sampled_from(["text", "turnId", "utteranceId", "playedMs", "done"]),
        st.none() | st.text() | st.floats() | st.integers() | st.lists(st.booleans()),
    )
)
def test_any_frame_is_decoded_or_rejected(frame):
    with suppress(RejectedMessageError):
        message = decode_message(frame)
        assert message.type in CLIENT_MESSAGE_TYPES
        assert (getattr(message, "played_ms", 0) or 0) >= 0

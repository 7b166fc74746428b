"""The turn state machine. Inputs go in and actions come out, with no I/O, so it also runs on virtual time."""

from collections.abc import Callable
from enum import Enum, auto

from audio.buffer import BYTES_PER_SECOND
from voice.turn.endpointing import DEFAULT_DELAY
from voice.turn.timers import Timers

WINDOW_SECONDS = 0.032
"""Silence is measured in received audio, so a network stall is not mistaken for a pause."""
ONSET_WINDOWS = 6
CONTINUATION_WINDOWS = 2
COUNTDOWN_START_SECONDS = 0.4
BARGE_IN_SILENCE_SECONDS = 0.4
BARGE_IN_TIMEOUT_SECONDS = 10
SILENCE_TIMEOUT_SECONDS = 30
UNHEARD_QUESTION_TIMEOUT_SECONDS = 8
MAX_ANSWER_SECONDS = 360
MAX_ANSWER_BYTES = MAX_ANSWER_SECONDS * BYTES_PER_SECOND
ANSWER_WARNING_SECONDS = 30
_ANSWER_WARNING_BYTES = MAX_ANSWER_BYTES - ANSWER_WARNING_SECONDS * BYTES_PER_SECOND


class TurnState(Enum):
    PROCESSING = auto()  # a turn is being stored and judged
    SPEAKING = auto()  # until the client has played the utterance
    BARGE_IN_PENDING = auto()  # a sound paused the utterance, and no words have been recognized yet
    IDLE = auto()
    LISTENING = auto()
    AWAITING_FINAL_TRANSCRIPT = auto()
    TENTATIVE_END_OF_TURN = auto()  # the response is being prepared, and new speech still continues the answer
    CLOSING_MESSAGE = auto()


ANSWERING_STATES = (TurnState.LISTENING, TurnState.AWAITING_FINAL_TRANSCRIPT, TurnState.TENTATIVE_END_OF_TURN)
SPEAKING_STATES = (TurnState.SPEAKING, TurnState.BARGE_IN_PENDING, TurnState.CLOSING_MESSAGE)


class TimerName(Enum):
    PLAYBACK_END = auto()
    BARGE_IN = auto()
    SILENCE = auto()
    ANSWER_WARNING = auto()
    ANSWER_LIMIT = auto()


class TurnAction(Enum):
    PAUSE_PLAYBACK = auto()
    RESUME_PLAYBACK = auto()
    INTERRUPT_PLAYBACK = auto()
    FINISH_PLAYBACK = auto()
    OPEN_ANSWER = auto()
    ANNOUNCE_ANSWER = auto()
    START_COUNTDOWN = auto()
    STOP_COUNTDOWN = auto()
    CLOSE_STREAM = auto()
    REOPEN_STREAM = auto()
    PROPOSE_END_OF_TURN = auto()
    DROP_ANSWER = auto()
    REPORT_SILENCE = auto()
    WARN_ANSWER_LIMIT = auto()
    ENFORCE_ANSWER_LIMIT = auto()


_TIMER_ACTIONS = {
    TimerName.PLAYBACK_END: TurnAction.FINISH_PLAYBACK,
    TimerName.SILENCE: TurnAction.REPORT_SILENCE,
    TimerName.ANSWER_WARNING: TurnAction.WARN_ANSWER_LIMIT,
    TimerName.ANSWER_LIMIT: TurnAction.ENFORCE_ANSWER_LIMIT,
}


class TurnStateMachine:
    def __init__(self, clock: Callable[[], float], is_echo: Callable[[], bool]) -> None:
        self.state = TurnState.PROCESSING
        self.timers = Timers[TimerName](clock)
        self.voiced_seconds = 0.0
        """The voiced audio in the current hands-free answer."""
        self._is_echo = is_echo
        self._consecutive_voiced_windows = 0
        self._silence_seconds = 0.0
        self._endpointing_delay = DEFAULT_DELAY
        self._final_transcript_has_words: bool | None = None

    @property
    def countdown_seconds(self) -> float:
        return max(0, self._endpointing_delay - self._silence_seconds)

    @property
    def is_voiced(self) -> bool:
        return self._consecutive_voiced_windows > 0

    def start_speaking(self, *, is_closing: bool = False) -> None:
        self._enter_state(TurnState.CLOSING_MESSAGE if is_closing else TurnState.SPEAKING)

    def expect_playback_end(self, seconds: float) -> None:
        if self.state in (TurnState.SPEAKING, TurnState.CLOSING_MESSAGE):
            self.timers.start_timer(TimerName.PLAYBACK_END, seconds)

    def start_waiting(self, *, question_heard: bool) -> None:
        self._enter_state(TurnState.IDLE)
        timeout = SILENCE_TIMEOUT_SECONDS if question_heard else UNHEARD_QUESTION_TIMEOUT_SECONDS
        self.timers.start_timer(TimerName.SILENCE, timeout)

    def start_listening(self) -> list[TurnAction]:
        previous = self.state
        if previous in ANSWERING_STATES:
            return [*self._continue_answer(), TurnAction.ANNOUNCE_ANSWER]
        self._enter_state(TurnState.LISTENING)
        self.timers.start_timer(TimerName.ANSWER_WARNING, MAX_ANSWER_SECONDS - ANSWER_WARNING_SECONDS)
        self.timers.start_timer(TimerName.ANSWER_LIMIT, MAX_ANSWER_SECONDS)
        self._reset_endpointing()
        interrupt = [] if previous is TurnState.IDLE else [TurnAction.INTERRUPT_PLAYBACK]
        open_action = TurnAction.REOPEN_STREAM if previous is TurnState.BARGE_IN_PENDING else TurnAction.OPEN_ANSWER
        return [*interrupt, open_action, TurnAction.ANNOUNCE_ANSWER]

    def start_processing(self) -> None:
        self._enter_state(TurnState.PROCESSING)

    def process_window(self, *, is_voiced: bool) -> list[TurnAction]:
        """Process one voice activity window of hands-free audio."""
        count = self._consecutive_voiced_windows = self._consecutive_voiced_windows + 1 if is_voiced else 0
        if self.state is TurnState.BARGE_IN_PENDING or self.state in ANSWERING_STATES:
            self.voiced_seconds += WINDOW_SECONDS * is_voiced
            return self._continue_answer() if count >= CONTINUATION_WINDOWS else self._add_silence()
        is_onset = is_voiced and count % ONSET_WINDOWS == 0
        if not is_onset or self.state not in (TurnState.IDLE, TurnState.SPEAKING) or self._is_echo():
            return []
        self.voiced_seconds = ONSET_WINDOWS * WINDOW_SECONDS
        if self.state is TurnState.IDLE:
            return self.start_listening()
        self._enter_state(TurnState.BARGE_IN_PENDING)
        self._reset_endpointing()
        self.timers.start_timer(TimerName.BARGE_IN, BARGE_IN_TIMEOUT_SECONDS)
        return [TurnAction.PAUSE_PLAYBACK, TurnAction.OPEN_ANSWER]

    def update_endpointing(self, delay: float | None, *, is_final: bool = False) -> list[TurnAction]:
        """`delay` is the endpointing delay for the answer's transcript, or None if it has no words."""
        if self.state is TurnState.BARGE_IN_PENDING:
            if delay is not None:
                return self._confirm_barge_in() + self.update_endpointing(delay, is_final=is_final)
            return self._reject_barge_in() if is_final else []
        if self.state not in (TurnState.LISTENING, TurnState.AWAITING_FINAL_TRANSCRIPT):
            return []
        previous_delay, self._endpointing_delay = self._endpointing_delay, DEFAULT_DELAY if delay is None else delay
        if is_final:
            self._final_transcript_has_words = delay is not None
        is_changed = self._silence_seconds >= COUNTDOWN_START_SECONDS and self._endpointing_delay != previous_delay
        return [TurnAction.START_COUNTDOWN] * is_changed + self._check_end_of_turn()

    def check_answer_size(self, previous_bytes: int, current_bytes: int) -> list[TurnAction]:
        """Audio that arrives faster than real time reaches the answer limit before the timers do."""
        if current_bytes <= _ANSWER_WARNING_BYTES:
            return []
        warn = [TurnAction.WARN_ANSWER_LIMIT] * (previous_bytes <= _ANSWER_WARNING_BYTES)
        return warn + [TurnAction.ENFORCE_ANSWER_LIMIT] * (current_bytes >= MAX_ANSWER_BYTES)

    def process_timer(self, name: TimerName) -> list[TurnAction]:
        if name is TimerName.BARGE_IN:  # a sound this long is speech, even if it has no transcript yet
            return self.update_endpointing(DEFAULT_DELAY)
        return [_TIMER_ACTIONS[name]]

    def _confirm_barge_in(self) -> list[TurnAction]:
        silence_seconds, actions = self._silence_seconds, self.start_listening()
        actions.remove(TurnAction.REOPEN_STREAM)
        self._silence_seconds = silence_seconds
        if silence_seconds >= BARGE_IN_SILENCE_SECONDS:  # the stream is already closed
            self.state = TurnState.AWAITING_FINAL_TRANSCRIPT
        return actions

    def _reject_barge_in(self) -> list[TurnAction]:
        self.start_speaking()
        return [TurnAction.DROP_ANSWER, TurnAction.RESUME_PLAYBACK]

    def _continue_answer(self) -> list[TurnAction]:
        silence_seconds, self._silence_seconds, self._final_transcript_has_words = self._silence_seconds, 0, None
        if self.state is TurnState.BARGE_IN_PENDING:
            return [TurnAction.REOPEN_STREAM] * (silence_seconds >= BARGE_IN_SILENCE_SECONDS)
        was_closed, self.state = self.state is not TurnState.LISTENING, TurnState.LISTENING
        self._endpointing_delay = DEFAULT_DELAY  # the words that set a shorter delay are no longer the last ones
        stop_countdown = [TurnAction.STOP_COUNTDOWN] * (silence_seconds >= COUNTDOWN_START_SECONDS)
        return stop_countdown + [TurnAction.REOPEN_STREAM] * was_closed

    def _add_silence(self) -> list[TurnAction]:
        previous = self._silence_seconds
        self._silence_seconds += WINDOW_SECONDS
        if self.state is TurnState.BARGE_IN_PENDING:
            return [TurnAction.CLOSE_STREAM] * (previous < BARGE_IN_SILENCE_SECONDS <= self._silence_seconds)
        starts_countdown = previous < COUNTDOWN_START_SECONDS <= self._silence_seconds
        return [TurnAction.START_COUNTDOWN] * starts_countdown + self._check_end_of_turn()

    def _check_end_of_turn(self) -> list[TurnAction]:
        if self.state is TurnState.AWAITING_FINAL_TRANSCRIPT and self._final_transcript_has_words is False:
            return [TurnAction.DROP_ANSWER]
        if self.countdown_seconds > 0:
            return []
        if self.state is TurnState.LISTENING:
            self.state = TurnState.AWAITING_FINAL_TRANSCRIPT
            return [TurnAction.CLOSE_STREAM]
        if self.state is TurnState.AWAITING_FINAL_TRANSCRIPT and self._final_transcript_has_words:
            self.state = TurnState.TENTATIVE_END_OF_TURN
            return [TurnAction.PROPOSE_END_OF_TURN]
        return []

    def _reset_endpointing(self) -> None:
        self._silence_seconds, self._endpointing_delay, self._final_transcript_has_words = 0, DEFAULT_DELAY, None

    def _enter_state(self, state: TurnState) -> None:
        self.state = state
        self.timers.cancel_timers(*TimerName)

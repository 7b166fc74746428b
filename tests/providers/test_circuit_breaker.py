from providers.circuit_breaker import INITIAL_OPEN_SECONDS, CircuitBreaker, CircuitState
from providers.errors import ProviderError, ThrottledError


class FakeClock:
    now = 0.0

    def __call__(self):
        return self.now


def test_consecutive_failures_open_the_circuit_with_exponential_backoff():
    clock = FakeClock()
    breaker = CircuitBreaker("test", clock=clock)
    breaker.record_failure(ProviderError("down"))
    assert breaker.is_available
    for _ in range(50):
        breaker.record_failure(ProviderError("down"))
    assert not breaker.is_available
    clock.now += INITIAL_OPEN_SECONDS
    assert breaker.is_available
    breaker.record_failure(ProviderError("down"))
    clock.now += INITIAL_OPEN_SECONDS
    assert not breaker.is_available
    clock.now += INITIAL_OPEN_SECONDS
    assert breaker.is_available


def test_a_success_resets_the_count_and_throttling_is_not_counted():
    breaker = CircuitBreaker("test")
    for _ in range(3):
        breaker.record_failure(ProviderError("down"))
        breaker.record_failure(ThrottledError("full"))
        assert breaker.is_available
        breaker.record_success()


def test_a_non_retryable_error_opens_the_circuit_immediately():
    breaker = CircuitBreaker("test")
    breaker.record_failure(ProviderError("bad key", retryable=False))
    assert not breaker.is_available


def create_half_open_breaker():
    clock = FakeClock()
    breaker = CircuitBreaker("test", clock=clock)
    breaker.record_failure(ProviderError("bad key", retryable=False))
    clock.now += INITIAL_OPEN_SECONDS
    assert breaker.state is CircuitState.HALF_OPEN
    return breaker


def test_a_half_open_circuit_admits_one_probe_whose_success_closes_it():
    breaker = create_half_open_breaker()
    with breaker.admit_call() as is_probe_admitted:
        for _ in range(2):
            with breaker.admit_call() as is_other_admitted:
                assert (is_probe_admitted, is_other_admitted) == (True, False)
        breaker.record_success()
        assert breaker.state is CircuitState.CLOSED and breaker.is_available


def test_a_failed_probe_reopens_the_circuit():
    breaker = create_half_open_breaker()
    with breaker.admit_call():
        breaker.record_failure(ProviderError("down"))
    assert breaker.state is CircuitState.OPEN


def test_a_probe_without_a_result_lets_the_next_call_probe():
    breaker = create_half_open_breaker()
    with breaker.admit_call():
        assert not breaker.is_available
    assert breaker.state is CircuitState.HALF_OPEN and breaker.is_available

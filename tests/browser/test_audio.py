"""Capture and playback in the client module."""

import asyncio

import numpy as np
import pytest

from tests.browser.chromium import play_input, wait_until
from tests.browser.scripted_server import generate_tone, measure_audible_seconds

pytestmark = pytest.mark.asyncio(loop_scope="module")

RENDER_TONE = """async ([rate, frequency]) => {
    const { AudioPlayer } = await import("/client/player.js");
    const context = new OfflineAudioContext(1, 2 * rate, rate);
    const player = new AudioPlayer(() => {});
    player.open(context);
    player.startUtterance("u");
    const pcm = Int16Array.from({ length: 48000 }, (_, n) => 16384 * Math.sin(2 * Math.PI * frequency * n / 24000));
    for (let start = 0; start < pcm.length; start += 961) {
        player.appendAudio(pcm.slice(start, start + 961).buffer);
    }
    player.endUtterance();
    return (await context.startRendering()).getChannelData(0).slice(rate / 2, 1.5 * rate).join();
}"""
RESAMPLE_TONE = """async ([rate, frequency]) => {
    const { Resampler } = await import("/client/resampler.js");
    const resampler = new Resampler(rate, 16000);
    const step = 2 * Math.PI * frequency / rate;
    const input = Float32Array.from({ length: 10 * rate }, (_, n) => 0.5 * Math.sin(step * n));
    const output = [];
    for (let start = 0, size = 1; start < input.length; start += size, size = (size * 7) % 2003) {
        output.push(...resampler.processSamples(input.subarray(start, start + size)));
    }
    output.push(...resampler.flush());
    return [output.length, ...output.slice(16000, 32000)].join();
}"""


async def evaluate_samples(page, source, *arguments):
    return np.array((await page.evaluate(source, list(arguments))).split(","), float)


def measure_distortion(samples, frequency):
    """Return the peak deviation of one second of `samples` from a sine of `frequency` and amplitude 0.5."""
    spectrum = np.fft.rfft(samples)
    assert 2 * abs(spectrum[frequency]) / len(samples) == pytest.approx(0.5, rel=0.01)
    spectrum[frequency] = 0
    return np.abs(np.fft.irfft(spectrum, len(samples))).max()


async def test_40_ms_chunks_play_without_gaps_or_imaging(scripted_server, page):
    for rate in (44_100, 48_000):
        for frequency in (440, 8000):
            assert measure_distortion(await evaluate_samples(page, RENDER_TONE, rate, frequency), frequency) < 0.001


async def test_resampling_preserves_duration_without_aliasing(scripted_server, page):
    for rate in (8000, 44_100, 48_000, 96_000):
        sample_count, *samples = await evaluate_samples(page, RESAMPLE_TONE, rate, 3000)
        assert sample_count == 160_000
        assert measure_distortion(samples, 3000) < 0.001
    assert np.abs((await evaluate_samples(page, RESAMPLE_TONE, 48_000, 9000))[1:]).max() < 0.001


@pytest.mark.parametrize("rate", [44_100, 48_000])
async def test_answer_includes_first_and_last_samples(scripted_server, page, rate):
    await page.evaluate(f"audioHarness.deviceRate = audioHarness.microphoneRate = {rate}")
    connection = await scripted_server.start_client(page)
    await wait_until(page, "interview.state.canAnswer")
    await page.evaluate("interview.startAnswer()")
    await connection.expect_message("READY_FOR_STUDENT_SPEECH", turnId="1-0")
    await play_input(page, generate_tone(0.5))
    assert not connection.frames
    await connection.send_message("ASR_READY")
    await page.evaluate(
        """() => {
            const { playInput } = audioHarness;
            audioHarness.playInput = (input) => playInput(input).then(() => interview.finishAnswer());
        }"""
    )
    await play_input(page, generate_tone(0.53))

    await connection.expect_message("AUDIO_COMMIT", turnId="1-0")
    assert measure_audible_seconds(connection.audio) == pytest.approx(1.03, abs=0.03)
    assert {len(frame) for frame in connection.frames[1:-1]} == {3200}
    assert not await page.evaluate("audioHarness.isSampleRateForced")


async def test_playback_is_reported_and_no_audio_is_uploaded(scripted_server, page):
    connection = await scripted_server.start_client(page)
    await connection.send_utterance("u", 1.5)
    await play_input(page, generate_tone(1))
    assert 0 <= (await connection.expect_message("PLAYBACK", utteranceId="u"))["playedMs"] <= 1500
    assert (await connection.expect_message("PLAYBACK", done=True))["playedMs"] == 1500
    assert not connection.frames


async def test_interruption_drops_remaining_audio(scripted_server, page):
    connection = await scripted_server.start_client(page)
    await connection.send_utterance("u", 30, end=False)
    await wait_until(page, "audioHarness.audibleSeconds > 0.3")
    stopped_at = await page.evaluate("interview.startAnswer(), audioHarness.outputContext.currentTime")
    played_seconds = (await connection.expect_message("INTERRUPT", utteranceId="u"))["playedMs"] / 1000
    await connection.websocket.send_bytes(generate_tone(1))
    await wait_until(page, f"audioHarness.outputContext.currentTime > {stopped_at} + 0.7")

    assert await page.evaluate("audioHarness.lastAudibleAt") <= stopped_at + 0.05
    assert await page.evaluate("audioHarness.audibleSeconds") == pytest.approx(played_seconds, abs=0.1)


async def test_paused_utterance_resumes_at_its_position(scripted_server, page):
    connection = await scripted_server.start_client(page, mode="handsFree")
    await connection.send_utterance("u", 2)
    await wait_until(page, "audioHarness.audibleSeconds > 0.2")
    await connection.send_message("AI_SPEECH_PAUSE", utteranceId="u")
    await connection.expect_message("PLAYBACK")
    await wait_until(page, "audioHarness.outputContext.currentTime > audioHarness.lastAudibleAt + 0.5")
    assert await page.evaluate("audioHarness.audibleSeconds") < 1.9
    await connection.send_message("AI_SPEECH_RESUME", utteranceId="u")

    assert (await connection.expect_message("PLAYBACK", done=True))["playedMs"] == pytest.approx(2000, abs=2)
    assert await page.evaluate("audioHarness.sampleOutput(), audioHarness.audibleSeconds") == pytest.approx(2, abs=0.15)
    assert len(connection.audio) > 32_000, "hands-free mode must stream audio continuously"


async def test_closing_message_plays_to_its_end(scripted_server, page):
    connection = await scripted_server.start_client(page)
    await connection.send_utterance("closing", 3)
    await asyncio.sleep(0.1)
    await connection.send_message("INTERVIEW_FINISHED")
    await connection.websocket.close(1000)

    await wait_until(page, "interview.state.finished")
    assert await page.evaluate("audioHarness.sampleOutput(), audioHarness.audibleSeconds") == pytest.approx(3, abs=0.15)
    assert await page.evaluate("interview.state.microphone") == "off"
    assert scripted_server.connections.empty()


async def test_audio_session_and_wake_lock_follow_the_interview(scripted_server, page):
    """Chromium has no Audio Session API and denies wake locks when headless, so both are stubbed."""
    await page.evaluate(
        """() => {
            window.lockCount = 0;
            navigator.audioSession = {};
            navigator.wakeLock.request = async () => (lockCount++, { release: () => lockCount-- });
        }"""
    )
    await scripted_server.start_client(page)
    assert await page.evaluate("[navigator.audioSession.type, lockCount]") == ["play-and-record", 1]
    await page.evaluate("interview.close()")
    await wait_until(page, "lockCount === 0")
    await page.evaluate("navigator.audioSession = {}, interview.start({ listen: false })")
    assert await page.evaluate("[navigator.audioSession.type, lockCount]") == ["playback", 1]

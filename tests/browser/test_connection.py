"""Reconnection and retransmission in the client module."""

import asyncio

import pytest

from tests.browser.chromium import play_input, wait_until
from tests.browser.scripted_server import generate_tone, measure_audible_seconds

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def start_spoken_answer(scripted_server, page, mode="button"):
    connection = await scripted_server.start_client(page, mode=mode)
    await wait_until(page, "interview.state.canAnswer")
    if mode == "button":
        await page.evaluate("interview.startAnswer()")
        await connection.expect_message("READY_FOR_STUDENT_SPEECH")
    await play_input(page, generate_tone(0.4))
    await connection.send_message("ASR_READY", turnId="1-0")
    await wait_until(page, "interview.state.answer === 'recording'")
    return connection


@pytest.mark.parametrize("mode", ["button", "handsFree"])
async def test_unacknowledged_answer_is_retransmitted(scripted_server, page, mode):
    first = await start_spoken_answer(scripted_server, page, mode)
    await first.websocket.close(1012)
    await play_input(page, generate_tone(0.6))
    await page.evaluate("interview.finishAnswer()")

    second = await scripted_server.accept_connection()
    await second.send_session_ready(mode=mode)
    await second.send_utterance("the question again", 1)
    await second.expect_message("READY_FOR_STUDENT_SPEECH", turnId="1-0")
    await second.send_message("ASR_READY")
    await second.expect_message("AUDIO_COMMIT", turnId="1-0")
    assert measure_audible_seconds(second.audio) == pytest.approx(1, abs=0.03)
    assert await page.evaluate("audioHarness.audibleSeconds") == 0

    await second.send_message("ASR_FINAL", text="All of it.", turnId="1-0")
    await wait_until(
        page, "interview.state.answer === 'none' && interview.state.transcript.at(-1).content === 'All of it.'"
    )


async def test_typed_answer_is_retransmitted_until_stored(scripted_server, page):
    connection = await scripted_server.start_client(page)
    await wait_until(page, "interview.state.canAnswer")
    send_task = asyncio.create_task(page.evaluate("interview.sendText('Twice?')"))
    for session_fields in ({}, {"turnId": "1-1"}):
        await connection.expect_message("TEXT_ANSWER", text="Twice?", turnId="1-0")
        await connection.websocket.close(1012)
        connection = await scripted_server.accept_connection()
        await connection.send_session_ready(**session_fields)

    assert await send_task is True
    await page.evaluate("interview.end()")
    await connection.expect_message("END_INTERVIEW")
    assert [message_type for message_type, _ in connection.messages] == ["END_INTERVIEW"]


@pytest.mark.parametrize(("call", "message"), [("end()", "END_INTERVIEW"), ("sendText('And this.')", "TEXT_ANSWER")])
async def test_audio_precedes_text_or_end_requested_while_offline(scripted_server, page, call, message):
    first = await start_spoken_answer(scripted_server, page)
    await first.websocket.close(1012)
    await wait_until(page, "interview.state.connection === 'reconnecting'")
    await page.evaluate(f"void interview.{call}")

    second = await scripted_server.accept_connection()
    await second.send_session_ready()
    await second.expect_message("READY_FOR_STUDENT_SPEECH")
    await second.send_message("ASR_READY")
    await second.expect_message(message)
    assert measure_audible_seconds(second.audio) == pytest.approx(0.4, abs=0.03)


async def test_reconnects_after_server_full_and_idle_timeout(scripted_server, page):
    await page.clock.install()
    connection = await scripted_server.start_client(page)
    await connection.websocket.close(1013)
    await wait_until(page, "interview.state.connection === 'full'")
    await page.clock.run_for(3000)
    connection = await scripted_server.accept_connection()
    await connection.send_session_ready()
    await wait_until(page, "interview.state.connection === 'open'")

    await page.clock.run_for(6000)
    await connection.expect_message("PING")
    assert scripted_server.connections.empty()
    await page.clock.run_for(11_000)
    await scripted_server.accept_connection()


async def test_final_close_codes_stop_reconnection(scripted_server, page):
    await page.clock.install()
    for code in (4401, 4404, 4409):
        connection = await scripted_server.start_client(page)
        await connection.websocket.close(code)
        await wait_until(page, "interview.state.connection === 'closed' && interview.state.microphone === 'off'")
    await page.clock.run_for(30_000)
    await asyncio.sleep(0.2)
    assert scripted_server.connections.empty()


async def test_end_requested_after_takeover_does_not_end_the_resumed_interview(scripted_server, page):
    connection = await scripted_server.start_client(page)
    await connection.websocket.close(4409)
    await wait_until(page, "interview.state.connection === 'closed'")
    await page.evaluate("interview.end().then(() => interview.start())")
    connection = await scripted_server.accept_connection()
    await connection.send_session_ready()
    await wait_until(page, "interview.state.canAnswer && interview.state.connection === 'open'")
    await page.evaluate("interview.pause()")
    await connection.expect_message("PAUSE")
    assert "END_INTERVIEW" not in dict(connection.messages)

"""Commit to reply with local engines, against decoding the answer after the commit; and how many interviews they carry.

    python -m benchmarks.local_latency [--answers 12] [--long 2] [--concurrencies 4 6 8] [--seconds 30]

Synthesised Mandarin answers are spoken in real time to a `viva serve` with its defaults, and committed 200 to 800 ms
after the last word. The clock stops at the reply's first audio frame. A long answer is six of the others in a row, so
it ends as one of them does. The baseline is the same model, prompt and search given the whole answer at the
commit: as one window on all cores, or segment by segment, whichever is quicker. Errors are compared with the one
window's. Run it on an idle machine; it takes about 20 minutes.
"""

import argparse
import asyncio
import tempfile
import time
from dataclasses import dataclass
from itertools import cycle
from statistics import median

import numpy as np

from app.server.capacity import get_cores_per_worker
from app.settings import Settings
from asr.base import RecognitionContext
from asr.whisper.conversion import get_converted_model
from asr.whisper.model import WhisperModel
from asr.whisper.recognizer import WhisperRecognizer
from asr.whisper.segment_decoder import build_prompt
from audio.buffer import BYTES_PER_SECOND
from audio.pcm import to_float
from benchmarks.terms import load_built_in_bank, split_answer_sentences
from interview.planning.questions import Question
from tests.support.client import AUDIO, VoiceTestClient
from tests.support.models import STORE
from tests.support.recognition import ErrorCounter, recognize_audio
from tests.support.server import SubprocessServer
from tests.support.voices import generate_silence, synthesize_speech

BANK = load_built_in_bank("python")
PIECES_OF_A_LONG_ANSWER = 6
MAX_P90_SECONDS = 2


@dataclass
class Answer:
    question: Question
    text: str
    pcm: bytes

    @property
    def context(self):
        return RecognitionContext("zh", self.question.terms)


async def compose_answers(count, seconds):
    """Reference answers run together until they fill the time. The first one's question is asked."""
    answers, answer = [], None
    for question in cycle(BANK.questions):
        for sentence in split_answer_sentences(question):
            pcm = await synthesize_speech(sentence)
            if answer and len(answer.pcm + pcm) > seconds * BYTES_PER_SECOND:
                answers.append(answer)
                answer = None
            if len(answers) == count:
                return answers
            answer = answer or Answer(question, "", b"")
            answer.text += sentence
            answer.pcm += pcm
    raise AssertionError


def trim_trailing_silence(pcm):
    return pcm[: 2 * np.flatnonzero(np.abs(to_float(pcm)) > 0.01)[-1]]


async def measure_turn(viva, answer, delay):
    """Return the seconds from the commit to the reply's first audio, and the transcript."""
    following = next(question for question in BANK.questions if question != answer.question)
    bank = BANK.model_copy(update={"id": f"at-{time.monotonic_ns()}", "questions": (answer.question, following)})
    access = await viva.create_session(await viva.add_bank(bank), shuffle=False)
    async with VoiceTestClient(viva.get_socket_url(access), timeout=300) as student:
        await student.wait_for_turn()
        await student.send("READY_FOR_STUDENT_SPEECH")
        await student.expect("ASR_READY")
        await student.send_audio(trim_trailing_silence(answer.pcm) + generate_silence(delay), frame=640, speed=1)
        committed = time.monotonic()
        await student.send("AUDIO_COMMIT")
        text = (await student.expect("ASR_FINAL"))["text"]
        await student.expect(AUDIO)
        latency = student.times[student.cursor - 1] - committed
        await student.send("END_INTERVIEW")
    return latency, text


def spread_commit_delays(count):
    """Spread evenly from 200 to 800 ms."""
    return [0.2 + 0.6 * (index + 0.5) / count for index in range(count)]


async def measure_baseline(answers):
    threads = get_cores_per_worker(Settings())
    model, recognizer = (
        WhisperModel(get_converted_model(STORE, "small"), thread_count=threads),
        WhisperRecognizer(STORE, threads=threads),
    )
    recognizer.load()
    whole, segmented, errors, segmented_errors = [], [], ErrorCounter(), ErrorCounter()
    for answer in answers:
        started = time.monotonic()
        hypothesis = model.decode_audio(model.encode(to_float(answer.pcm), 30), "zh", build_prompt(answer.context), 30)
        whole.append(time.monotonic() - started)
        text = await recognize_audio(recognizer, answer.pcm, answer.context)
        segmented.append(time.monotonic() - started - whole[-1])
        errors.add_pair(answer.text, hypothesis.text, "zh")
        segmented_errors.add_pair(answer.text, text, "zh")
    print(f"Decoding after the commit, whole: {median(whole):.2f} s, error {errors}")
    print(f"Decoding after the commit, in segments: {median(segmented):.2f} s, error {segmented_errors}", flush=True)
    return min(median(whole), median(segmented)), errors


async def measure_serial_turns(viva, name, answers, commit_delays):
    latencies, errors = [], ErrorCounter()
    for answer, delay in zip(answers, commit_delays, strict=False):
        latency, text = await measure_turn(viva, answer, delay)
        latencies.append(latency)
        errors.add_pair(answer.text, text, "zh")
    seconds = median(len(answer.pcm) for answer in answers) / BYTES_PER_SECOND
    print(
        f"{name} answers ({seconds:.0f} s): replies in {np.round(latencies, 2).tolist()} s, error {errors}", flush=True
    )
    return np.array(latencies), errors


async def measure_concurrent_turns(viva, answers, size, seconds):
    """Every student speaks continuously, which is a higher load than a real class, where they also listen."""

    async def run_student(index, delay):
        own = [answers[(index + step) % len(answers)] for step in range(3)]
        await asyncio.sleep(seconds * index / size)
        for answer in own:
            latency, text = await measure_turn(viva, answer, delay)
            latencies.append(latency)
            transcripts.append((answer.text, text))

    latencies, transcripts, errors = [], [], ErrorCounter()
    await asyncio.gather(*(run_student(index, delay) for index, delay in enumerate(spread_commit_delays(size))))
    for reference, text in transcripts:
        errors.add_pair(reference, text, "zh")
    p50, p90 = np.percentile(latencies, [50, 90])
    print(f"{size} at once: p50 {p50:.2f} s, p90 {p90:.2f} s, error {errors}", flush=True)
    return p90 <= MAX_P90_SECONDS


async def main(answers, long, concurrencies, seconds):
    usual = await compose_answers(answers, seconds)
    baseline, whole_errors = await measure_baseline(usual)
    # Spread out, so that the long ones meet early and late commits alike.
    ends = np.linspace(0, answers - 1, long).round().astype(int)
    long_answers = []
    for end in ends:
        pieces = [usual[(end - back) % answers] for back in reversed(range(PIECES_OF_A_LONG_ANSWER))]
        text, pcm = "".join(piece.text for piece in pieces), b"".join(piece.pcm for piece in pieces)
        long_answers.append(Answer(usual[end].question, text, pcm))
    with tempfile.TemporaryDirectory() as directory:
        async with SubprocessServer(directory, asr="local", tts="local", max_interviews=100) as viva:
            latencies, errors = await measure_serial_turns(viva, "Usual", usual, spread_commit_delays(answers))
            print(f"Median {median(latencies):.2f} s, {median(latencies) / baseline:.2f} of the baseline (target 0.25)")
            print(f"Error {errors.percent - whole_errors.percent:+.1f} points against the one window (target +1)")
            if long:
                long_latencies, _ = await measure_serial_turns(
                    viva, "Long", long_answers, np.acquire(spread_commit_delays(answers), ends)
                )
                ratio = sum(long_latencies) / latencies[ends].sum()
                print(f"{ratio:.2f} times the wait after the usual answers that end alike (target 1.2)")
            supported = [size for size in concurrencies if await measure_concurrent_turns(viva, usual, size, seconds)]
    if concurrencies:
        print(
            f"Capacity with p90 within {MAX_P90_SECONDS} s: {max(supported, default=f'fewer than {concurrencies[0]}')}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, default=12)
    parser.add_argument("--long", type=int, default=2, help="how many long answers")
    parser.add_argument("--concurrencies", type=int, nargs="*", default=[4, 6, 8])
    parser.add_argument("--seconds", type=int, default=30, choices=range(8, 31), metavar="8..30")
    asyncio.run(main(**vars(parser.parse_args())))

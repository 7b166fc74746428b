"""Error rates of local recognition on human speech, sent as answers to a real `viva serve`.

    python -m benchmarks.recognition DIRECTORY [--model small] [--show]

DIRECTORY holds recordings and a manifest.jsonl of {file, lang (zh, zh-en or en), text, style}. Each recording answers a
different built-in question, so the hot words are unrelated to it. Only the
interviewer's voice is simulated.
"""

import argparse
import asyncio
import json
import sqlite3
import tempfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path

import soundfile
import soxr

from audio.buffer import SAMPLE_RATE
from audio.pcm import to_pcm
from benchmarks.terms import contains_term, load_built_in_bank
from tests.simulators.volcengine import VolcengineSimulator
from tests.support.client import VoiceTestClient
from tests.support.recognition import ErrorCounter
from tests.support.server import SubprocessServer

TARGETS = {"Mandarin": 12, "Mandarin with English words": 24, "Mandarin-accented English": 13}


def get_category(row):
    if row["lang"] != "en":
        return "Mandarin" if row["lang"] == "zh" else "Mandarin with English words"
    if "accented" in row["style"]:
        return "Mandarin-accented English"
    return "English, read" if row["style"].startswith("read") else "English, hesitant"


def read_recording(path):
    samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    return to_pcm(soxr.resample(samples.mean(axis=1), rate, SAMPLE_RATE))


async def submit_answer(viva, bank, pcm):
    access = await viva.create_session(await viva.add_bank(bank))
    async with VoiceTestClient(viva.get_socket_url(access), timeout=300) as student:
        await student.wait_for_turn()
        text = await student.speak_answer(pcm)
        await student.send("END_INTERVIEW")
        await student.expect("INTERVIEW_FINISHED")
    return access["sessionId"], text


async def main(directory, model, show, temporary_directory):
    rows = [json.loads(line) for line in (directory / "manifest.jsonl").read_text().splitlines()]
    banks = {"zh": load_built_in_bank("java-backend"), "en": load_built_in_bank("backend-en")}
    database = temporary_directory / "viva.db"
    errors, answers, inserted_count = defaultdict(ErrorCounter), set(), 0
    async with VolcengineSimulator() as simulator:
        settings = simulator.settings | {"VIVA_ASR": "local", "whisper_model": model}
        async with SubprocessServer(temporary_directory, f"sqlite+aiosqlite:///{database}", **settings) as viva:
            for index, row in enumerate(rows):
                bank = banks[row["lang"][:2]]
                question = bank.questions[index % len(bank.questions)]
                single_question_bank = bank.model_copy(update={"id": "one", "questions": (question,)})
                session, text = await submit_answer(viva, single_question_bank, read_recording(directory / row["file"]))
                answers.add((session, text))
                errors[get_category(row)].add_pair(row["text"], text, bank.language)
                inserted_count += sum(
                    contains_term(text, term) > contains_term(row["text"], term) for term in question.terms
                )
                if show:
                    print(f"{row['text']}\n{text}\n", flush=True)
    with closing(sqlite3.connect(database)) as connection:
        stored = set(connection.execute("SELECT session_id, content FROM mock_interview_message WHERE role='STUDENT'"))
    for name, counter in sorted(errors.items()):
        print(f"{name}: {counter}" + (f", target {TARGETS[name]}%" if name in TARGETS else ""))
    print(f"Hot words inserted but not spoken: {inserted_count}")
    print(f"In mock_interview_message: {len(answers & stored)} of {len(answers)}")
    return answers <= stored and all(
        counter.percent <= TARGETS[name] for name, counter in errors.items() if name in TARGETS
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path)
    parser.add_argument("--model", default="small")
    parser.add_argument("--show", action="store_true", help="print each reference and transcript")
    with tempfile.TemporaryDirectory() as temporary_directory:
        raise SystemExit(
            not asyncio.run(main(**vars(parser.parse_args()), temporary_directory=Path(temporary_directory)))
        )

"""How many technical terms local recognition gets wrong, with and without the question's terms as hot words.

    python -m benchmarks.terms [BANK ...] [--questions N] [--threads 2]

Each sentence of a reference answer that holds one of its question's terms is synthesised. The question's other terms
are hot words too, and must not be inserted. Hot words were tuned on java-backend, so the default banks are the others.
"""

import argparse
import asyncio
import re
from collections import Counter

from asr.base import RecognitionContext
from asr.whisper.recognizer import WhisperRecognizer
from banks.parsers import read_bank
from services.bank_files import BUILT_IN
from tests.support.models import STORE
from tests.support.recognition import recognize_audio
from tests.support.voices import synthesize_speech


def load_built_in_bank(name):
    path = BUILT_IN / f"{name}.yaml"
    return read_bank(path.read_bytes(), path.name).bank


def split_answer_sentences(question):
    return re.split(r"(?<=。)(?=.)|(?<=\.) +", question.answer)


def contains_term(text, term):
    """Case and spacing do not count. An English term may be inflected, but not be a piece of another word."""
    letters = r"[\s_-]?".join(map(re.escape, re.sub(r"[\s_-]", "", term)))
    before = "(?<![a-z])" if term[0].isascii() else ""
    after = "(?:e?s|e?d|ing)?(?![a-z])" if term[-1].isascii() else ""
    return re.search(before + letters + after, text, re.IGNORECASE) is not None


async def count_term_errors(whisper, bank, max_questions):
    counts = Counter()
    for question in bank.questions[:max_questions]:
        for sentence in split_answer_sentences(question):
            if not (spoken := [term for term in question.terms if contains_term(sentence, term)]):
                continue
            unspoken = [term for term in question.terms if term not in spoken]
            pcm = await synthesize_speech(sentence, bank.language)
            without_hot_words = await recognize_audio(whisper, pcm, RecognitionContext(bank.language))
            with_hot_words = await recognize_audio(whisper, pcm, RecognitionContext(bank.language, question.terms))
            missed = [term for term in spoken if not contains_term(with_hot_words, term)]
            inserted = [term for term in unspoken if contains_term(with_hot_words, term)]
            counts.update(spoken=len(spoken), unspoken=len(unspoken), missed=len(missed), inserted=len(inserted))
            counts["baseline_missed"] += sum(not contains_term(without_hot_words, term) for term in spoken)
            if missed or inserted:
                print(f"  {sentence} -> {with_hot_words} missed {missed}, inserted {inserted}", flush=True)
    return counts


def format_summary(name, counts):
    return (
        f"{name}: of {counts['spoken']} terms spoken, {counts['baseline_missed']} wrong without hot words "
        f"and {counts['missed']} with them; of {counts['unspoken']} hot words not spoken, {counts['inserted']} inserted"
    )


async def main(banks, questions, threads):
    whisper = WhisperRecognizer(STORE, threads=threads)
    whisper.load()
    total = Counter()
    for name in banks:
        counts = await count_term_errors(whisper, load_built_in_bank(name), questions)
        print(format_summary(name, counts), flush=True)
        total += counts
    print(format_summary("All", total))
    return 2 * total["missed"] <= total["baseline_missed"] and not total["inserted"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("banks", nargs="*", default=["python", "frontend", "backend-en"])
    parser.add_argument("--questions", type=int, help="only the first of each bank")
    parser.add_argument("--threads", type=int, default=2)
    raise SystemExit(not asyncio.run(main(**vars(parser.parse_args()))))

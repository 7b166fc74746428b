"""Reads and completes a large bank in every format, and prints the CPU time.

python -m benchmarks.bank_reading [QUESTIONS]
"""

import csv
import io
import sys
import time
from itertools import cycle, islice
from pathlib import Path

from banks.enrichment.derivation import complete_bank
from banks.parsers import read_bank
from banks.writers import write_bank
from interview.planning.questions import Bank, Question

SOURCE = Path(__file__).parents[1] / "banks" / "data" / "java-backend.yaml"


def generate_files(count):
    """Repeat the built-in questions with only their prose answers, so that all other fields are derived."""
    models = islice(cycle(read_bank(SOURCE.read_bytes(), SOURCE.name).bank.questions), count)
    rows = [(item.topic, f"场景 {number}，{item.question}", item.answer) for number, item in enumerate(models)]
    questions = [Question(topic=topic, question=question, answer=answer) for topic, question, answer in rows]
    bank = Bank(id="large", language="zh", questions=questions)
    for suffix in "yaml", "json", "xlsx":
        yield f"bank.{suffix}", write_bank(bank, suffix)
    table = io.StringIO()
    csv.writer(table).writerows([("topic", "question", "answer"), *rows])
    yield "bank.csv", table.getvalue().encode("gb18030")
    notes = "".join(f"## {topic}\n\n### {question}\n\n**答案：** {answer}\n\n" for topic, question, answer in rows)
    yield "notes.md", notes.encode()
    cards = "".join(f"{question}\t<div>{answer}</div>\t{topic}\n" for topic, question, answer in rows)
    yield "anki.txt", f"#separator:tab\n#html:true\n#tags column:3\n{cards}".encode()


def main(count=5000):
    print(f"{count} questions, CPU seconds\nfile         read  complete")
    for name, data in generate_files(count):
        start = time.process_time()
        bank = read_bank(data, name).bank
        read_time = time.process_time()
        complete_bank(bank)
        assert len(bank.questions) == count
        print(f"{name:10} {read_time - start:6.2f} {time.process_time() - read_time:9.2f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

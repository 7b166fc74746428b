"""Runs a recognizer on complete audio, and computes its error rate."""

import re
from dataclasses import dataclass

from audio.buffer import AudioBuffer
from language.numbers_zh import spell_numbers


async def recognize_audio(recognizer, pcm, context):
    audio = AudioBuffer()
    audio.append(pcm)
    audio.mark_ended()
    try:
        return await recognizer.recognize_speech(audio, context, lambda _: None)
    finally:
        audio.discard()


@dataclass
class ErrorCounter:
    """Edit distance in characters for Mandarin and in words for English, ignoring case and punctuation."""

    edit_count: int = 0
    reference_length: int = 0

    def add_pair(self, reference, hypothesis, language):
        reference, hypothesis = _tokenize_text(reference, language), _tokenize_text(hypothesis, language)
        row = list(range(len(hypothesis) + 1))
        for row_index, token in enumerate(reference, 1):
            previous_row, row = row, [row_index]
            for column, other_token in enumerate(hypothesis):
                row.append(
                    min(row[-1] + 1, previous_row[column + 1] + 1, previous_row[column] + (token != other_token))
                )
        self.edit_count += row[-1]
        self.reference_length += len(reference)
        return self

    @property
    def percent(self):
        return 100 * self.edit_count / self.reference_length

    def __str__(self):
        return f"{self.percent:.1f}% ({self.edit_count} of {self.reference_length})"


def _tokenize_text(text, language):
    if language == "en":
        return re.findall(r"[a-z0-9']+", text.lower())
    return [character for character in spell_numbers(text.lower()) if character.isalnum()]

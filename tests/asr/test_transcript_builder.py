import pytest

from asr.whisper.segmenter import Segment
from asr.whisper.transcript_builder import TranscriptBuilder, is_respelling
from audio.buffer import BYTES_PER_SECOND


def create_segment(seconds, fill=0, **fields):
    return Segment(bytes([fill]) * seconds * BYTES_PER_SECOND, **fields)


def test_segments_form_passages_with_all_their_audio():
    builder = TranscriptBuilder("en")
    segments = [create_segment(6, fill) for fill in range(7)]
    passages = [builder.add_segment(each, f"Part {index}") for index, each in enumerate(segments)]
    first, second = filter(None, passages)
    assert first.audio.pcm + second.audio.pcm == b"".join(each.pcm for each in segments[:6])
    assert (first.prefix, first.words) == ("", "Part 0. Part 1. Part 2.")
    assert (second.prefix, second.words) == (first.words, "Part 3. Part 4. Part 5.")


def test_a_late_second_pass_replaces_only_its_passage():
    builder = TranscriptBuilder("zh")
    builder.add_segment(create_segment(9), "现成是调度的单位")
    passage = builder.add_segment(create_segment(9, ends_mid_phrase=True), "任务先进入对列。")
    builder.add_segment(create_segment(3), "排队")
    builder.revise_passage(passage, "线程是调度的单位,任务先进入队列。")
    assert builder.text == "线程是调度的单位，任务先进入队列排队。"
    assert builder.preview_text(create_segment(1), "就这些") == f"{builder.text}就这些。"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("现成和退列都满了。We会释放锁", "线程和队列都满了，wait 会释放锁。"),
        ("It uses a hash map. Um, and a cash.", "It uses a HashMap and a cache."),
    ],
)
def test_spelling_and_punctuation_changes_are_a_respelling(first, second):
    assert is_respelling(first, second)


@pytest.mark.parametrize(
    ("whole", "part"),
    [
        ("列表是可变的。元组创建后不能修改。字典是哈希表。", "列表是可变的。字典是哈希表。"),
        ("列表是可变的。元组不行。字典是哈希表。", "列表是可变的。字典是哈希表。"),
        ("The client waits. Each request carries a number.", "The client waits."),
        ("线程是调度的基本单位。线程是调度的基本单位。", "线程是调度的基本单位。"),
    ],
)
def test_a_dropped_or_added_sentence_is_not_a_respelling(whole, part):
    assert not is_respelling(whole, part)
    assert not is_respelling(part, whole)

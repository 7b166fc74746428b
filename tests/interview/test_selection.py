from collections import Counter
from random import Random

import pytest

from interview.planning.questions import Bank, Question
from interview.planning.selection import SelectionError, draw_questions

TOPICS = ("并发", "Redis", "MySQL")
BANK = Bank(
    id="server",
    title="后端",
    language="zh",
    questions=[
        Question(id=f"{topic}{n}", question=f"{topic}{n}", topic=topic, difficulty=level, terms=[f"term{t}x{n}"])
        for t, topic in enumerate(TOPICS)
        for n, level in enumerate(["middle", "junior"] * 3)
    ],
)
IDS = [question.id for question in BANK.questions]
parametrize_seeds = pytest.mark.parametrize("seed", range(5))


def draw_ids(seed=0, bank=BANK, **request):
    return [question.id for question in draw_questions(bank, Random(seed), **request)]


@parametrize_seeds
def test_questions_spread_over_topics_and_get_harder(seed):
    questions = draw_questions(BANK, Random(seed), count=6)
    assert Counter(question.topic for question in questions) == dict.fromkeys(TOPICS, 2)
    assert [question.difficulty for question in questions] == sorted(question.difficulty for question in questions)


def test_the_seed_decides():
    assert draw_ids(1) == draw_ids(1) != draw_ids(2)


def test_without_shuffle_the_banks_order_holds():
    assert draw_ids(count=4, shuffle=False, resume="MySQL", history={IDS[0]: 100}) == IDS[:4]


@pytest.mark.parametrize(
    ("difficulty", "levels"),
    [
        ("实习/初级", {"junior"}),
        ("Mid-level", {"middle"}),
        ("初中级", {"junior", "middle"}),
        ("不限", {"junior", "middle"}),
    ],
)
def test_the_level_may_be_free_text(difficulty, levels):
    questions = draw_questions(
        BANK, Random(0), difficulty=difficulty, target_position="Java 后端开发", interview_type="技术面"
    )
    assert {question.difficulty for question in questions} == levels


@parametrize_seeds
def test_unseen_and_badly_answered_questions_come_first(seed):
    history = dict.fromkeys(IDS[2:], 90) | {"MySQL3": 20}
    assert set(draw_ids(seed, count=3, history=history)) == {*IDS[:2], "MySQL3"}


@parametrize_seeds
def test_what_the_resume_and_the_job_mention_is_preferred(seed):
    assert draw_ids(seed, count=1, resume="熟悉redis集群")[0].startswith("Redis")
    assert draw_ids(seed, count=1, job_description="要求掌握 term2x4") == ["MySQL4"]


def test_weak_points_only():
    assert draw_ids(weak_only=True, history={"Redis0": 84, "Redis1": 85, "Redis2": None, "gone": 0}) == ["Redis0"]


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        ({"count": 19}, "has 18 questions, so an interview cannot have 19"),
        ({"count": 10, "difficulty": "junior"}, "has 9 questions at the junior level"),
        ({"difficulty": "高级"}, "no questions at the senior level, only junior and middle"),
        ({"target_position": "前端开发"}, "another track than '前端开发'"),
        ({"weak_only": True}, "no questions on which this student scored under 85"),
    ],
)
def test_a_request_that_cannot_be_met_is_refused_with_the_reason(request_, reason):
    with pytest.raises(SelectionError, match=reason):
        draw_ids(**request_)


def build_bank(*questions):
    return Bank(
        id="b", language="zh", questions=[Question(id=text, question=text, topic=topic) for topic, text in questions]
    )


def test_a_bank_with_no_levels_or_track_suits_any():
    assert draw_ids(bank=build_bank(("", "什么是 TCP")), difficulty="senior", target_position="前端") == ["什么是 TCP"]


def test_a_mixed_bank_gives_only_the_positions_topics():
    mixed = build_bank(("前端", "a"), ("后端", "b"), ("网络", "c"))
    assert draw_ids(bank=mixed, target_position="Front-end engineer", shuffle=False) == ["a", "c"]
    assert draw_ids(bank=mixed, target_position="全栈", shuffle=False) == ["a", "b", "c"]


def test_an_unnamed_banks_track_shows_in_its_questions():
    with pytest.raises(SelectionError, match="another track"):
        draw_ids(bank=build_bank(("", "JVM 内存"), ("", "Redis 持久化")), target_position="前端")


def test_only_the_topics_asked_for_are_drawn():
    assert sorted(draw_ids(topics=["Redis"])) == [f"Redis{n}" for n in range(6)]


@parametrize_seeds
def test_unseen_first_repeats_a_question_only_when_no_other_is_left(seed):
    history = dict.fromkeys(IDS[6:], 0)  # the unseen questions share one topic
    assert set(draw_ids(seed, count=6, history=history, unseen_first=True, resume="Redis MySQL")) == set(IDS[:6])
    assert set(draw_ids(seed, count=8, history=history, unseen_first=True)) > set(IDS[:6])

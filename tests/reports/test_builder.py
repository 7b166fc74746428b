import html
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from interview.dialog.transcript import Ending, MessageKind, SessionStatus, SpeechTiming
from interview.planning.plan import create_introduction
from interview.planning.questions import KeyPoint, Question
from interview.scoring.verdicts import JudgeInput, Judgement, KeyPointResult, Verdict
from reports.builder import build_report
from reports.markdown import render_markdown
from reports.models import Correction, Override, ReportHeader
from reports.report_input import ReportInput, StudentMessage
from tests.support.stored_interviews import FIRST, INDEXES, SECOND, THREADS, create_plan, judge_by_substring

TIMESTAMP = datetime(2026, 1, 1, tzinfo=UTC)


def build_answer(content, position=0, question=THREADS, **fields):
    return StudentMessage(
        1,
        position,
        MessageKind.ANSWER,
        content,
        judgement=judge_by_substring(JudgeInput(question, content, "zh")),
        **fields,
    )


def build_message(kind, position=0, **fields):
    return StudentMessage(1, position, kind, "", **fields)


def create_report(
    *messages, plan=None, ending="COMPLETED", last_position=1, overrides=None, for_student=False, version=2, **options
):
    plan = plan or create_plan(**options)
    header = ReportHeader(session_id=1, bank_id="os", language=plan.language, style=plan.options.style, ending=ending)
    numbered = [replace(message, message_id=number) for number, message in enumerate(messages, 1)]
    status = SessionStatus.FINISHED if ending else SessionStatus.IN_PROGRESS
    return build_report(
        ReportInput(header, plan, status, last_position, numbered, overrides or {}, scoring_version=version),
        for_student=for_student,
    )


def build_override(verdict, reason="听录音确认"):
    return Override(id=1, verdict=verdict, reason=reason, author="teacher", created_at=TIMESTAMP)


def test_scores_add_up_from_weighted_points_with_prompted_credit_apart():
    report = create_report(
        build_answer(f"😀嗯{FIRST}"),
        build_answer(f"{SECOND}，{FIRST}", asked="还有呢？"),
        build_message(MessageKind.SKIP, 1),
    )
    first, second = report.questions
    assert [(point.credit, point.prompted, point.message_id) for point in first.key_points] == [
        (1, False, 1),
        (0.7, True, 2),
    ]
    assert (first.score, first.prompted_score, second.score) == (77.5, 52.5, 0)
    assert (report.score, report.answered, report.drawn) == (38.8, 1, 2)
    assert [(topic.topic, topic.score) for topic in report.topics] == [("数据库", 0), ("操作系统", 77.5)]
    assert [advice.missed for advice in report.practise_next] == [(INDEXES.key_points[0].text,), (SECOND,)]
    (evidence,) = first.answers[0].evidence
    assert first.answers[0].content[evidence.start : evidence.end] == FIRST


@pytest.mark.parametrize(
    ("first", "later", "expected"),
    [
        (
            KeyPointResult(Verdict.PARTIAL, 0.5, "甲"),
            KeyPointResult(Verdict.COVERED, 1, "乙"),
            ("COVERED", "乙", 70, 20),
        ),
        (
            KeyPointResult(Verdict.PARTIAL, 0.8, "甲"),
            KeyPointResult(Verdict.COVERED, 1, "乙"),
            ("PARTIAL", "甲", 80, 0),
        ),
        (KeyPointResult(Verdict.WRONG, 0, "甲"), KeyPointResult(Verdict.MISSED, 0), ("WRONG", "甲", 0, 0)),
        (KeyPointResult(Verdict.WRONG, 0, "甲"), KeyPointResult(Verdict.COVERED, 1, "乙"), ("COVERED", "乙", 70, 70)),
    ],
)
def test_a_point_keeps_its_best_credit(first, later, expected):
    messages = [
        StudentMessage(0, 1, MessageKind.ANSWER, "甲乙", asked, judgement=Judgement((result,), "test"))
        for asked, result in ((None, first), ("再想想？", later))
    ]
    question = create_report(*messages).questions[1]
    point = question.key_points[0]
    assert (point.verdict, point.quote, question.score, question.prompted_score) == expected


@pytest.mark.parametrize(
    ("messages", "options", "outcome", "score"),
    [
        ([build_message(MessageKind.DONT_KNOW, 1)], {}, "ANSWERED", 0),
        ([build_message(MessageKind.UNHEARD, 1), build_message(MessageKind.SKIP, 1)], {}, "SKIPPED", 0),
        ([build_message(MessageKind.UNHEARD, 1)], {"ending": "QUIT"}, "NOT_HEARD", 0),
        ([build_message(MessageKind.UNHEARD, 1)] * 5, {}, "NOT_HEARD", 0),
        ([build_message(MessageKind.NO_TRANSCRIPT, 1)], {}, "NOT_HEARD", 0),
        ([build_message(MessageKind.UNHEARD, 1)], {"style": "practice"}, "NOT_HEARD", None),
        ([build_message(MessageKind.UNHEARD, 1)], {"ending": "QUIT", "version": 1}, "NOT_HEARD", None),
        ([build_message(MessageKind.FAILED, 1), build_message(MessageKind.SKIP, 1)], {}, "FAILED", None),
        ([build_message(MessageKind.FAILED, 1), build_message(MessageKind.DONT_KNOW, 1)], {}, "ANSWERED", 0),
        ([build_message(MessageKind.REQUEST, 1)], {"ending": "QUIT"}, "UNANSWERED", 0),
        ([], {"ending": "TIME_UP", "last_position": 0}, "NOT_ASKED", 0),
        ([], {"ending": "QUIT", "last_position": 0, "style": "practice"}, "NOT_ASKED", None),
        ([], {"ending": None, "last_position": 0}, "NOT_ASKED", None),
    ],
)
def test_outcome_determines_score_and_review_flag(messages, options, outcome, score):
    report = create_report(build_answer(FIRST + SECOND), *messages, **options)
    assert (report.questions[1].outcome, report.questions[1].score) == (outcome, score)
    assert report.score == (100 if score is None else 50)
    assert report.needs_review == any(message.kind in ("FAILED", "NO_TRANSCRIPT") for message in messages)


def test_there_is_no_total_while_a_mark_is_missing():
    report = create_report(build_answer(FIRST), build_message(MessageKind.ANSWER, 1, awaits_mark=True))
    assert (report.status, report.score, report.questions[1].outcome) == ("MARKING", None, "MARKING")
    assert report.questions[1].key_points[0].verdict is None


def test_the_introduction_and_a_question_without_key_points_do_not_count():
    plan = create_plan(create_introduction("zh"), THREADS, Question(id="open", question="有什么想问的？"))
    report = create_report(
        StudentMessage(0, 0, MessageKind.ANSWER, "我是学生"),
        build_answer(FIRST, 1),
        build_message(MessageKind.SKIP, 2),
        plan=plan,
        last_position=2,
    )
    assert (report.score, report.drawn, report.introduction[0].content) == (25, 2, "我是学生")
    assert [question.position for question in report.questions] == [1, 2]


def test_the_last_override_wins_and_the_judges_verdict_is_kept():
    report = create_report(
        build_answer(FIRST), overrides={(0, 1): [build_override("COVERED"), build_override("PARTIAL")]}
    )
    point = report.questions[0].key_points[1]
    assert (point.verdict, point.judged, len(point.overrides), report.questions[0].score) == (
        "PARTIAL",
        "MISSED",
        2,
        62.5,
    )


@pytest.mark.parametrize(
    ("options", "revealed", "scored"),
    [
        ({}, True, True),
        ({"reveal_answers": False}, False, True),
        ({"ending": None}, False, False),
        ({"ending": None, "style": "practice"}, True, True),
        ({"ending": None, "style": "practice", "last_position": 0}, False, False),
        ({"ending": None, "style": "practice", "reveal_answers": False}, False, True),
    ],
)
def test_student_report_is_redacted(options, revealed, scored):
    messages = [build_answer(FIRST), build_message(MessageKind.SKIP, 1)][: options.get("last_position", 1) + 1]
    report = create_report(
        *messages, for_student=True, overrides={(0, 1): [build_override("WRONG", SECOND)]}, **options
    )
    for text in report.model_dump_json(), render_markdown(report):
        assert (SECOND in text) == ("参考：" in text) == revealed
        assert INDEXES.key_points[0].text not in text
    assert bool(report.questions[0].answers[0].evidence) == revealed
    assert (report.score is not None) == bool(report.topics) == bool(report.practise_next) == scored


@pytest.mark.parametrize("ending", [None, "QUIT"])
def test_a_student_cannot_read_questions_that_they_never_reached(ending):
    assert INDEXES.question not in create_report(ending=ending, last_position=0, for_student=True).model_dump_json()
    assert INDEXES.question in create_report(ending=ending, last_position=0).model_dump_json()


def test_fluency_is_measured_on_the_original_transcript():
    corrections = [Correction(previous="嗯，那个，那个线程额外用 HashMap", author="teacher", created_at=TIMESTAMP)]
    report = create_report(
        build_answer(FIRST, timing=SpeechTiming(6, 2, 1.5), corrections=corrections), build_answer("typed", 1, INDEXES)
    )
    assert dict(report.fluency) == {
        "seconds": 6, "rate": 110, "unit": "characters", "pauses": 2, "longest_pause": 1.5, "fillers": 2
    }  # fmt: skip
    english = build_answer("Um, I like threads, you know, they're uh light.", timing=SpeechTiming(3, 0, 0))
    assert create_report(english, language="en").fluency.fillers == 3
    assert create_report(build_answer(FIRST)).fluency is None


MARKUP_FRAGMENTS = "<script>,![x](//a),[a]: b,|,\n,\n\n,# ,**,_,`,&amp;,1. ,1.,- ,---,===,\\,    ,~~,\x1b[2J,a"


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(MARKUP_FRAGMENTS.split(",")), max_size=6).map("".join))
def test_text_stays_text_in_markdown(markup):
    def render_structure(text):
        question = Question(
            id="q", question=text, code=f"```\n{text}", topic=text, answer=text, key_points=(KeyPoint(text=text),)
        )
        message = build_answer(
            text, 0, question, asked=text, corrections=[Correction(previous=text, author=text, created_at=TIMESTAMP)]
        )
        markdown = render_markdown(
            create_report(message, plan=create_plan(question), overrides={(0, 0): [build_override("WRONG", text)]})
        )
        assert "\x1b" not in markdown
        parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
        tokens = [child for token in parser.parse(markdown) for child in token.children or [token]]
        return [child.type for child in tokens if child.type not in ("text", "hardbreak")], parser.render(markdown)

    structure, page = render_structure(text := markup if any(map(str.isalnum, markup)) else markup + "\nz")
    assert structure == render_structure("plain")[0]
    assert all(word in html.unescape(page) for word in text.replace("\x1b", " ").split())


COVERED, WRONG = KeyPointResult(Verdict.COVERED, 1, "甲", 0.99), KeyPointResult(Verdict.WRONG, 0, "乙", 0.99)
MISSED = KeyPointResult(Verdict.MISSED, 0, confidence=0.99)


def mark_unsure(result):
    return replace(result, confidence=0.55, needs_review=True)


@pytest.mark.parametrize(
    ("results", "version", "expected"),
    [
        ([COVERED, WRONG], 2, ("WRONG", 0, False)),
        ([COVERED, WRONG], 1, ("COVERED", 100, False)),
        ([COVERED, MISSED], 2, ("COVERED", 100, False)),
        ([COVERED, WRONG, COVERED], 2, ("COVERED", 70, False)),
        ([COVERED, mark_unsure(WRONG)], 2, ("COVERED", 100, True)),
        ([COVERED, mark_unsure(MISSED)], 2, ("COVERED", 100, False)),
        ([mark_unsure(COVERED), COVERED], 2, ("COVERED", 100, False)),
        ([mark_unsure(COVERED), MISSED], 2, ("COVERED", 100, True)),
        ([MISSED, mark_unsure(MISSED)], 2, ("MISSED", 0, True)),
    ],
)
def test_later_self_correction_wins_and_unresolved_doubt_is_flagged(results, version, expected):
    messages = [
        StudentMessage(
            0, 1, MessageKind.ANSWER, "甲乙", "再想想？" if index else None, judgement=Judgement((result,), "x")
        )
        for index, result in enumerate(results)
    ]
    report = create_report(*messages, version=version)
    point = report.questions[1].key_points[0]
    assert (point.verdict, report.questions[1].score, report.needs_review) == expected
    assert point.confidence == (0.55 if report.needs_review else 0.99)


def test_hint_discounts_only_its_key_point():
    question = create_report(build_answer(FIRST + SECOND, asked="想想资源", hinted_points=[0])).questions[0]
    assert [point.credit for point in question.key_points] == [0.7, 1]
    assert (question.score, question.answers[0].prompt_kind) == (92.5, "HINT")


@pytest.mark.parametrize(("style", "is_revealed"), [("practice", True), ("exam", False)])
def test_skipped_question_reveals_its_answer_only_in_practice(style, is_revealed):
    report = create_report(build_message(MessageKind.SKIP), style=style, for_student=True)
    assert (report.questions[0].reference_answer == THREADS.answer) == is_revealed


NON_ANSWER_KINDS = [MessageKind[name] for name in ("UNHEARD", "NO_TRANSCRIPT", "REQUEST", "SKIP", "DONT_KNOW")]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.builds(build_message, st.sampled_from(NON_ANSWER_KINDS), st.integers(0, 4))),
    st.sampled_from(list(Ending)),
    st.integers(0, 4),
)
def test_no_sequence_of_non_answers_removes_a_question_from_an_exam_total(messages, ending, last_position):
    report = create_report(
        build_answer(FIRST + SECOND),
        *messages,
        plan=create_plan(*[THREADS] * 5),
        ending=ending,
        last_position=last_position,
    )
    assert report.score == 20

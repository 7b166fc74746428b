"""Attributes a student's words to a question and to the prompts that preceded them."""

from collections.abc import Sequence

from interview.dialog.state import InterviewState
from interview.dialog.transcript import MessageKind, MessageRecord, Role, build_judge_history
from interview.planning.plan import Plan
from interview.scoring.verdicts import JudgeInput


def build_student_message(
    plan: Plan,
    state: InterviewState,
    messages: Sequence[MessageRecord],
    kind: MessageKind,
    content: str,
    amended_question: int | None = None,
) -> MessageRecord:
    """Return a message for the current question, or for `amended_question` if that is an earlier one."""
    if amended_question is None or amended_question == state.question_index:
        asked, hinted_points = state.prompt or None, state.hinted_points
        return MessageRecord(Role.STUDENT, kind, content, state.question_index, None, asked, hinted_points)
    if plan.options.style == "practice":
        # The feedback on a question, which may state a missed key point, opens the next question's first message.
        first = next(message for message in messages if message.question_index == state.question_index)
        asked, hinted_points = first.content or plan.questions[amended_question].question, None
    else:
        last = next(m for m in reversed(messages) if m.role is Role.STUDENT and m.question_index == amended_question)
        asked, hinted_points = last.asked, last.hinted_points
    return MessageRecord(Role.STUDENT, kind, content, amended_question, None, asked, hinted_points)


def build_judge_input(plan: Plan, earlier_messages: Sequence[MessageRecord], message: MessageRecord) -> JudgeInput:
    history = build_judge_history(each for each in earlier_messages if each.question_index == message.question_index)
    return JudgeInput(
        plan.questions[message.question_index], message.content, plan.language, message.asked or "", history
    )


def is_markable(plan: Plan, message: MessageRecord) -> bool:
    return message.kind is MessageKind.ANSWER and bool(plan.questions[message.question_index].key_points)

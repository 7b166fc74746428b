"""A small question set, and a builder that writes an interview to the database without running it."""

from sqlalchemy import insert, update

from db import marks, sessions, tables, totals
from db.marks import MarkingJob
from interview.planning.plan import Options, Plan
from interview.planning.questions import KeyPoint, Question
from interview.scoring.verdicts import JudgeInput, Judgement, KeyPointResult, Verdict

THREADS = Question(
    id="threads",
    question="进程和线程有什么区别？",
    topic="操作系统",
    answer="参考：进程是资源分配的基本单位，同一进程内的线程共享内存。",
    key_points=(
        KeyPoint(text="进程是资源分配的基本单位", follow_up="操作系统把资源交给谁？"),
        KeyPoint(text="同一进程内的线程共享内存", weight=3, follow_up="两个线程之间要传递数据，可以怎么做？"),
    ),
)
INDEXES = Question(
    id="indexes",
    question="索引为什么能加快查询？",
    topic="数据库",
    answer="参考：有序结构避免了全表扫描。",
    key_points=(KeyPoint(text="有序结构避免了全表扫描", follow_up="没有它的时候要怎么找一行数据？"),),
)
FIRST, SECOND = (point.text for point in THREADS.key_points)


def create_plan(*questions, language="zh", **options):
    return Plan(language, questions or (THREADS, INDEXES), Options(**options))


def judge_by_substring(judge_input, name="literal"):
    covered = [point.text if point.text in judge_input.answer else "" for point in judge_input.question.key_points]
    return Judgement(
        tuple(
            KeyPointResult(Verdict.COVERED, 1, text) if text else KeyPointResult(Verdict.MISSED, 0) for text in covered
        ),
        name,
    )


class StoredInterview:
    @classmethod
    async def start(cls, engine, plan=None, **columns):
        self = cls()
        self.engine, self.plan = engine, plan or create_plan()
        self.id = await sessions.create_session(
            engine, self.plan, status="IN_PROGRESS", started_at=tables.get_utc_now(), **columns
        )
        return self

    async def add_answer(self, position, content, *, is_marked=True, results=None, **columns):
        """Return the answer's marking job. Without `results` it is judged by substring."""
        message_id = await self.add_message(position, "ANSWER", content, unmarked_since=tables.get_utc_now(), **columns)
        judge_input = JudgeInput(self.plan.questions[position], content, self.plan.language)
        job = MarkingJob(self.id, message_id, judge_input)
        if is_marked:
            judgement = Judgement(tuple(results), "scripted") if results else judge_by_substring(judge_input)
            await marks.store_judgement(self.engine, job, judgement, [], 0)
        return job

    async def add_message(self, position, kind, content="", *, role="STUDENT", **columns):
        row = {"session_id": self.id, "role": role, "kind": kind, "content": content, "question_index": position}
        async with self.engine.begin() as connection:
            message_id = (await connection.execute(insert(tables.message), row | columns)).lastrowid
        await self.update_row(question_index=position)
        return message_id

    async def finish(self, ending="COMPLETED", *, with_totals=True):
        await self.update_row(status="FINISHED", ending=ending, finished_at=tables.get_utc_now())
        if with_totals:
            await totals.finalize_totals(self.engine, self.id)

    async def update_row(self, **columns):
        async with self.engine.begin() as connection:
            await connection.execute(update(tables.session).where(tables.session.c.id == self.id), columns)


async def store_interview(viva, *answers, plan=None, is_finished=True, **columns):
    """Store one answer per question on an in-process server. `student` holds the headers of its session token."""
    interview = await StoredInterview.start(viva.services.engine, plan, **columns)
    interview.answers = [await interview.add_answer(position, text) for position, text in enumerate(answers)]
    if is_finished:
        await interview.finish()
    interview.path = f"/sessions/{interview.id}"
    interview.student = {"Authorization": f"Bearer {viva.services.tokens.issue_session_token(interview.id)}"}
    return interview

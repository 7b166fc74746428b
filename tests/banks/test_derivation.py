import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from banks.enrichment.derivation import complete_bank, complete_question
from banks.enrichment.summary import MAX_LIST_POINTS
from interview.planning.questions import Bank, KeyPoint, Question
from interview.planning.story_rubric import STORY_KEY_POINTS
from interview.text.leaks import reveals_key_point


def derive_point_texts(answer, language="zh"):
    return [point.text for point in complete_question(Question(question="?", answer=answer), language).key_points]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("栈是后进先出的，队列是先进先出的。", ["栈是后进先出的", "队列是先进先出的"]),
        ("如果队列满了，线程池会拒绝任务，从而保护系统。", ["如果队列满了，线程池会拒绝任务，从而保护系统"]),
        ("主要有两点：\n1. 节省带宽\n2、降低延迟", ["节省带宽", "降低延迟"]),
        ("It is 0.75, e.g. in Java. Second, it doubles.", ["It is 0.75, e.g. in Java", "it doubles"]),
        ("```sql\nSELECT 1\n```", []),
        ("", []),
    ],
)
def test_a_short_answer_is_split_into_its_claims(answer, expected):
    assert derive_point_texts(answer) == expected


def test_an_essay_with_code_gives_a_handful_of_points():
    claims = [
        "A connection pool keeps database connections open for reuse",
        "Borrowing from the pool avoids the handshake on every request",
        "The pool size caps how much load reaches the database server",
    ]
    detail = " ".join(f"In trial {n} the worker paused briefly, then carried on with job {n}." for n in range(45))
    code = "```java\nConnection c = pool.borrow();\nc.close();\n```"
    answer = "\n".join(f"{claim}. {detail}\nFor example:\n{code}\nWhy is that?" for claim in claims * 2)
    assert len(answer.split()) > 2000
    found = derive_point_texts(answer, "en")
    assert len(found) <= 6
    assert set(claims) <= set(found)
    assert not any("borrow()" in point or "?" in point or "example" in point for point in found)


@pytest.mark.parametrize(
    ("language", "point", "expected"),
    [
        ("zh", "哨兵负责监控主节点", "哨兵起什么作用？"),
        ("zh", "Nginx通过事件驱动处理连接", "Nginx 是靠什么做到的？"),
        ("zh", "如果磁盘写满，服务会拒绝新的写入", "如果磁盘写满，会怎么样？"),
        ("zh", "用消息队列来削峰填谷", "那要怎么削峰填谷呢？"),
        ("zh", "缺点是实现复杂", "那它有什么不足的地方吗？"),
        ("zh", "栈的大小固定", "那栈的大小怎么样？"),
        ("en", "A mutex guarantees exclusive access", "What does a mutex guarantee?"),
        ("en", "When the lease ends, the lock is released", "What happens when the lease ends?"),
    ],
)
def test_a_follow_up_is_aimed_at_its_point(language, point, expected):
    question = Question(question="哨兵、Nginx、mutex 和栈", key_points=[KeyPoint(text=point)])
    assert complete_question(question, language).key_points[0].follow_up == expected


def test_terms_put_identifiers_first_and_leave_out_grammar():
    question = Question(question="什么是弱引用？", answer="WeakHashMap 是一种哈希表。")
    assert complete_question(question, "zh").terms == ("WeakHashMap", "弱引用", "哈希表")


def test_given_fields_are_unchanged():
    point = KeyPoint(text="甲", weight=3, follow_up="乙？")
    question = Question(id="x", question="问", answer="别的。", terms=["丙"], key_points=[point])
    assert complete_question(question, "zh") == question


PIECES = [
    "线程",
    "是",
    "的",
    "，",
    "。",
    "\n",
    "如果",
    "时",
    "用",
    "来",
    "：",
    "{}",
    "A ",
    "is ",
    "key",
    ". ",
    "```",
    "1. ",
    "(",
]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join), st.sampled_from(["zh", "en"]))
def test_any_answer_gives_a_valid_question_that_needs_nothing_more(answer, language):
    question = complete_question(Question(question="线程?", answer=answer), language)
    assert Question.model_validate(question.model_dump()) == question == complete_question(question, language)
    assert len(question.key_points) <= MAX_LIST_POINTS
    for point in question.key_points:
        assert set(point.text) <= set(answer + "线程：:、, ")
        assert point.follow_up and not reveals_key_point(point.follow_up, point, question.question)


def test_a_bare_no_is_no_key_point_unless_it_is_the_whole_answer():
    assert derive_point_texts("不能。快照只保存内存数据。") == ["快照只保存内存数据"]
    assert derive_point_texts("No.", "en") == ["No"]


@pytest.mark.parametrize(
    ("question", "point", "expected"),
    [
        ("栈和队列有什么区别？", "两者都是线性结构", "它们有什么共同点？"),
        ("如何计数？", "需要原子性时可以使用 AtomicInteger", "那需要原子性的时候，会怎么样？"),
        ("为什么要握手？", "同步双方的初始序列号", "还有别的原因吗？"),
        ("死锁的条件有哪些？", "互斥、请求并保持、不可剥夺、循环等待", "能把它们列全吗？"),
        ("介绍一下哨兵。", "注意：哨兵负责监控主节点", "哨兵起什么作用？"),
    ],
)
def test_a_follow_up_fits_the_question_and_names_no_empty_subject(question, point, expected):
    [derived] = complete_question(Question(question=question, key_points=[{"text": point}]), "zh").key_points
    assert derived.follow_up == expected


def test_the_rater_rejects_asides_and_may_leave_no_key_point():
    def rate_claims(question, candidates):
        return [0.05 if "常考" in text else 0.9 for text in candidates]

    for answer, expected in ("快照只保存内存数据。\n注意：面试常考！", ["快照只保存内存数据"]), ("面试常考！", []):
        question = complete_question(Question(question="快照是什么？", answer=answer), "zh", rate_claims)
        assert [point.text for point in question.key_points] == expected


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("It holds a path. This is useful.", ["A symlink holds a path"]),
        ("Hard link:\nShares the inode.", ["Hard link: Shares the inode"]),
        ("- Hard link: Shares the inode. Survives a move.", ["Hard link: Shares the inode. Survives a move"]),
        ("- [x] A symlink holds a path", ["A symlink holds a path"]),
        ("The kinds are:\n- hard\n- soft\n- junction", ["The kinds are: hard, soft, junction"]),
    ],
)
def test_a_key_point_stands_alone(answer, expected):
    question = complete_question(Question(question="What is a symlink?", answer=answer), "en")
    assert [point.text for point in question.key_points] == expected


@pytest.mark.parametrize("point", ["任何人都可以读取这个文件", "主要分成两部分：渲染和脚本", "很多时候会失败"])
def test_a_point_with_no_known_subject_gets_an_open_follow_up(point):
    question = complete_question(Question(question="介绍一下权限。", key_points=[KeyPoint(text=point)]), "zh")
    assert question.key_points[0].follow_up == "除了刚才说的，还有什么要补充的？"


@pytest.mark.parametrize("point", ["Rails protects forms with a token", "Create token: the server signs it"])
def test_a_follow_up_is_not_about_the_setting_of_the_question_or_a_step(point):
    question = Question(question="What is CSRF in Rails?", key_points=[KeyPoint(text=point)])
    assert complete_question(question, "en").key_points[0].follow_up == "What would you add to that?"


@pytest.mark.parametrize("language", ["zh", "en"])
def test_a_behavioural_question_is_marked_on_structure_and_not_on_its_sample_story(language):
    question = Question(kind="behavioural", question="Tell me about a failure.", answer="I lost a contest. I was late.")
    completed = complete_question(question, language)
    assert completed.key_points == STORY_KEY_POINTS[language]
    assert not any(reveals_key_point(point.follow_up, point, question.question) for point in completed.key_points)
    authored = question.model_copy(update={"key_points": (KeyPoint(text="Admits a mistake"),)})
    assert [point.text for point in complete_question(authored, language).key_points] == ["Admits a mistake"]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("<1>缓冲区容量有限\n<2>链路带宽不足以承载突发流量", ["缓冲区容量有限", "链路带宽不足以承载突发流量"]),
        ("<nav> holds the main links of a page.", ["<nav> holds the main links of a page"]),
        ("Error = actual value - estimate.", ["Error = actual value - estimate"]),
        ("It retries once.\nrun {\nsend(it)\n}", ["It retries once"]),
        ("- Lists can grow after creation; tuples cannot.", ["Lists can grow after creation; tuples cannot"]),
        (
            "top\n按固定间隔刷新，显示每个进程当前占用的处理器和内存。",
            ["top：按固定间隔刷新，显示每个进程当前占用的处理器和内存"],
        ),
        (
            "read: the owner may open it\nwrite: the owner may change it",
            ["read: the owner may open it", "write: the owner may change it"],
        ),
        (
            'Manual: "A lease is a lock that expires by itself. Its holder must renew it in time."',
            ["A lease is a lock that expires by itself", "Its holder must renew it in time"],
        ),
    ],
    ids=[
        "angle bullets",
        "tag",
        "formula",
        "unfenced code",
        "short clause",
        "subheading",
        "labelled lines",
        "citation",
    ],
)
def test_the_authors_units_are_kept(answer, expected):
    assert derive_point_texts(answer) == expected


def test_one_low_rating_does_not_remove_an_item_from_a_list_of_claims():
    question = Question(
        question="有哪些状态？", answer="- 就绪的进程在等处理器\n- 运行的进程占着处理器\n- 阻塞的进程在等事件"
    )
    assert len(complete_question(question, "zh", lambda *_: [0.9, 0.1, 0.9]).key_points) == 3
    assert len(complete_question(question, "zh", lambda *_: [0.9, 0.1, 0.1]).key_points) == 1


def test_a_section_label_of_the_whole_file_is_no_subject():
    questions = [
        Question(
            question=f"TCP 的第 {number} 个问题？",
            answer=f"深入分析：窗口有 {number} 种变化\nTCP：重传 {number} 次后断开",
        )
        for number in range(2, 7)
    ]
    bank = complete_bank(Bank(id="notes", language="zh", questions=questions))
    assert [point.text for point in bank.questions[0].key_points] == ["窗口有 2 种变化", "TCP：重传 2 次后断开"]


def test_template_sections_after_the_answer_give_no_key_points():
    answer = (
        "A lease of {0} seconds expires by itself. Its holder must renew it within {0} seconds.\n"
        "Common trap:\nA lease lasts until client {0} releases it.\nMemory aid: think of parking meter {0}."
    )
    questions = [Question(question=f"What is lease {n}?", answer=answer.format(n)) for n in range(10, 15)]
    bank = complete_bank(Bank(id="notes", language="en", questions=questions))
    assert [point.text for point in bank.questions[0].key_points] == [
        "A lease of 10 seconds expires by itself",
        "Its holder must renew it within 10 seconds",
    ]


def test_a_follow_up_names_only_a_subject_that_tells_its_point_from_the_others():
    points = [KeyPoint(text=text) for text in ("A lock needs an owner", "A lock gives order", "A lease needs a clock")]
    question = complete_question(Question(question="A lock or a lease?", key_points=points), "en")
    assert ["lock" in point.follow_up for point in question.key_points] == [False] * 3
    assert question.key_points[2].follow_up == "What does a lease need?"

import pytest

from interview.planning.questions import KeyPoint
from interview.text.leaks import reveals_key_point

SHARING = ("进程和线程有什么区别？", "同一进程内的线程共享内存")
LOAD = ("HashMap 什么时候扩容？", "默认的负载因子是 0.75")
SALT = ("How should passwords be stored?", "Add a random salt to defeat precomputed tables")
SLOWER = ("What does an index cost?", "Writes get slower because every index is updated")


@pytest.mark.parametrize(
    ("case", "text", "expected"),
    [
        (SHARING, "线程是不是共享内存？", True),
        (SHARING, "你知道内存是被线程共享的吗？", True),
        (SHARING, "两个线程之间要传递数据，可以怎么做？", False),
        (SHARING, "那同一个进程里的线程呢？", False),
        (LOAD, "是 0.75 吗？", True),
        (LOAD, "负载因子是多少？", False),
        (SALT, "Have you thought of adding random salts?", True),
        (SALT, "How would you defeat precomputed tables?", False),
        (SLOWER, "Does updating it make writing slower?", True),
        (SLOWER, "What happens to writes?", False),
        (("Is a String mutable or immutable?", "String is immutable"), "String is immutable, isn't it?", True),
        (SHARING, "", False),
    ],
)
def test_a_point_is_revealed_by_its_predicate_and_not_by_its_subject(case, text, expected):
    question, point = case
    assert reveals_key_point(text, KeyPoint(text=point), question) is expected


def test_the_students_own_words_may_be_repeated():
    question, point = SHARING
    assert not reveals_key_point("你提到共享内存，能展开吗？", KeyPoint(text=point), f"{question} 好像是共享内存吧")

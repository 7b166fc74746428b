"""Small banks, and answers to their questions."""

PROCESS = "进程是资源分配的基本单位"
THREAD = "线程是调度的基本单位"
SPEED = "索引可以加快查询速度"
COST = "索引会占用额外的存储空间"
COST_FOLLOW_UP = "那它有什么代价呢？"

CHINESE = {
    "id": "basics",
    "title": "计算机基础",
    "language": "zh",
    "questions": [
        {
            "question": "进程和线程有什么区别？",
            "topic": "操作系统",
            "terms": ["进程", "线程", "调度"],
            "keyPoints": [{"text": PROCESS}, {"text": THREAD}],
        },
        {
            "question": "数据库索引有什么优缺点？",
            "topic": "数据库",
            "terms": ["索引", "查询"],
            "keyPoints": [{"text": SPEED}, {"text": COST, "followUp": COST_FOLLOW_UP}],
        },
    ],
}

STACK = "A stack removes the newest item first."
QUEUE = "A queue removes the oldest item first."
CACHE = "A cache keeps recent results in fast memory."
UNSURE_ANSWER = "It holds on to things that were used lately."

ENGLISH = {
    "id": "structures",
    "title": "Data structures",
    "language": "en",
    "questions": [
        {"question": "How do stacks and queues differ?", "keyPoints": [{"text": STACK}, {"text": QUEUE}]},
        {"question": "What is a cache?", "keyPoints": [{"text": CACHE}]},
    ],
}

"""Finds the subject and the verb of a short technical claim, from lists of the verbs that such claims use.

A general part-of-speech tagger does not work here: it tags 缓存, 引用 and "index" as verbs in any position.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from interview.text.tokenization import parse_word_set, segment_chinese
from language.text import Language

TRANSITIVE_VERBS = parse_word_set(
    """保证 支持 要求 需要 依赖 提供 返回 生成 产生 创建 决定 解决 防止 避免 记录 比较 检查 判断 占用 共享 指向
    维护 管理 控制 描述 定义 关注 强调 影响 减少 降低 提高 读入 接收 发送 执行 等待 允许 取决于 accept add allow
    avoid carry check control create decide define give guarantee handle keep need prevent protect provide read
    receive record reduce require return send share submit support take track verify"""
)
"""Verbs after which "what?" is a natural question."""
VERBS = TRANSITIVE_VERBS | parse_word_set(
    """是 指 就是 表示 称为 用于 用来 负责 包括 包含 分为 分成 由 通过 使用 采用 基于 依靠 利用 借助 用 靠 适合
    适用 常用 不能 只能 必须 无法 导致 造成 引起 默认 保存 存放 把 将 会 先 要 可以 可能 能 能够 有 没有 具有 拥有
    属于 不是 不会 不必 不用 不 只有 在 被 按 根据 从 给 对 比 让 都 只 也 就 则 还 才 要么 通常 一般 往往 主要
    总是 始终 一直 每次 自动 直接 仍然 更 很 最 太 进入 变成 交给 调用 来自 到达 存在 分配 转换 处理 实现 删除
    插入 再 最先 排 到 is are was can cannot will may must should has have do does mean refer use contain include
    consist hold store cause lead let make run get put set suit split spread stop become work lock live rely
    absorb limit reject prove never always usually often only"""
)
_ADJECTIVES = parse_word_set("固定 连续 有序 无序 可变 简单 复杂 方便 安全 灵活 较 大 小 高 低 快 慢 多 少 长 短 好 差")
_NON_SUBJECT_WORDS = parse_word_set(
    """它 它们 这 这样 这种 那 其 此 我 我们 再 并 并且 且 但 但是 或 或者 即 所以 因此 因为 从而 否则 然后 如果
    当 应该 以 另 为 是否 it they this that these there you we i to by in for if when because so and but during
    after while whereas although"""
)
_NOUN_MODIFIERS = parse_word_set("的 和 与 或 a an the each")
_CLAUSE_MARKERS = parse_word_set("了 时 后 之后 以后 却 所以 而且 that which who to you it they")
"""A span that contains one of these is a clause, not a subject."""
_MAX_SUBJECT_WORDS = 6


@dataclass(frozen=True, slots=True)
class Claim:
    subject: str
    verb: str
    """As written; empty if the predicate is an adjective, as in 数组长度固定."""
    complement: str


@lru_cache(1024)  # splitting, pronoun resolution and follow-ups each parse the same text
def parse_claim(text: str, language: Language) -> Claim | None:
    """Return None unless the first clause of `text` starts with an explicit subject."""
    clause = re.split(r"[，,。；;（(：:]", text[:120], maxsplit=1)[0].strip()
    tokens = _segment_clause(clause) if language == "zh" else re.findall(r"\S+|\s+", clause)
    word_indices = [index for index, word in enumerate(tokens) if not word.isspace()]
    words = [tokens[index] for index in word_indices]

    def is_verb(word: str) -> bool:
        return word.isascii() == (language == "en") and not word.isupper() and get_base_form(word.lower()) in VERBS

    if not words or words[0].lower() in _NON_SUBJECT_WORDS or is_verb(words[0]):
        return None
    for index, word in enumerate(words[1 : _MAX_SUBJECT_WORDS + 1], 1):
        before, after = words[index - 1].lower(), "".join(words[index + 1 : index + 2])
        if before in _CLAUSE_MARKERS:
            return None
        if before in _NOUN_MODIFIERS or after == "的" or (after == "是" and word in TRANSITIVE_VERBS):
            continue
        if is_verb(word) or (word in _ADJECTIVES and (not after or word == "较")):
            subject, complement = "".join(tokens[: word_indices[index]]), "".join(tokens[word_indices[index] + 1 :])
            return Claim(subject.strip(), word if is_verb(word) else "", complement.strip())
    return None


def _segment_clause(clause: str) -> list[str]:
    """Segment `clause`, and split the verb from the object in dictionary entries such as 保证数据."""
    return [
        part
        for word in segment_chinese(clause)
        for part in ((word[:2], word[2:]) if len(word) == 4 and word[:2] in TRANSITIVE_VERBS else (word,))
    ]


def get_base_form(verb: str) -> str:
    """Remove the English third-person ending."""
    return verb if verb in VERBS else re.sub("ies$", "y", verb).removesuffix("s")

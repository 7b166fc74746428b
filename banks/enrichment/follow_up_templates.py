"""Follow-up templates, each with the pattern that selects it."""

import re

from language.text import Language

type _Rules = list[tuple[re.Pattern[str], list[str]]]


def _compile_rules(*rows: tuple[str, ...]) -> _Rules:
    return [(re.compile(pattern, re.IGNORECASE), templates) for pattern, *templates in rows]


# By the opening of the key point, which shows the kind of claim.
BY_OPENING: dict[Language, _Rules] = {
    "zh": _compile_rules(
        (r"(?:它的)?(?:优点|优势|好处)", "这样做有什么好处？", "除此之外，还有别的好处吗？"),
        (r"(?:它的)?(?:缺点|劣势|坏处|不足|代价)", "那它有什么不足的地方吗？", "还要付出什么代价？"),
        (r"([^，,：:]{2,10}?)的?(优点|缺点|作用|特点|目的|原因)[是为：:]", "{}的{}是什么？"),
        (r"因为|由于|原因|为了", "这背后的原因是什么？", "还有别的原因吗？"),
        (r"(?:两|二|三)者都|它们都", "它们有什么共同点？"),
        (r"(?:如果|假如|若(?!干)|一旦)([^，,]{2,24}?)(?:的话)?(?:[，,]|就|则)", "如果{}，会怎么样？"),
        (
            r"(?:可以|应该|需要(?=[当在]))?+[当在]?([^，,是会]{4,20}?)(?:的时候|(?<![同小超耗临暂及实的])时(?![间钟序刻的]))",
            "那{}的时候，会怎么样？",
        ),
        (r"(?:可以|应该)?(?:使?用|通过|靠)[^，,]+?(?:来|去)([^，,]{3,14})$", "那要怎么{}呢？"),
        (
            r"(?:可以|应该)?(?:使?用|通过|靠)[^，,]+?((?:做|保证|实现|防止|避免|解决|表示|验证)[^，,]{2,14})$",
            "那要怎么{}呢？",
        ),
        (r"(?:常|一般|主要|可以)?用[于来]|适合|适用", "它一般用在什么地方？"),
        (r"默认", "默认情况下是怎样的？"),
    ),
    "en": _compile_rules(
        (r"(?:the |an? |one )?(?:main )?(?:advantage|benefit)", "What do you gain from that?"),
        (r"(?:the |an? |one )?(?:main )?(?:disadvantage|drawback|downside)", "Is there a downside?"),
        (r"(?:because|since) ", "What is the reason behind that?"),
        (r"((?:if|when|once|after) (?!\w+ing )[^,]{4,70}),", "What happens {}?"),
        (r"(?:use|add|set|keep|run|store) [^,]+? to (?!the |an? )([^,]{8,50})$", "How would you {}?"),
    ),
}
# By the predicate; the placeholder is the subject.
BY_VERB: dict[Language, _Rules] = {
    "zh": _compile_rules(
        ("用于|用来|负责", "{}起什么作用？"),
        ("包括|包含|分为|分成|由.*[组构]成", "{}具体有哪些部分？"),
        ("通过|使用|采用|基于|依靠|利用|借助|靠", "{}是靠什么做到的？", "{}具体是怎么实现的？"),
        ("适合|适用|常用", "{}适合用在什么地方？"),
        ("用", "{}用的是什么？"),
        ("不能|只能|不允许|不支持|无法", "{}有什么限制吗？"),
        ("(?:可能|会)*(?:导致|造成|引起|产生|出现)", "{}会带来什么后果？"),
        ("默认", "{}默认是什么情况？"),
        ("都?(?:保存在|存放在)", "{}放在哪里？"),
        ("保存|存放", "{}里放的是什么？"),
        ("(?:通常|一般|就|则|都)?是(?!.*的$)|指(?!向)|称为", "你是怎么理解{}的？", "{}到底是什么？"),
        ("表示", "{}表示什么？"),
        ("有|具有|没有|可以|能|更|很", "那{}呢，有什么特点？"),
    ),
    "en": _compile_rules(
        (r"(?:is|are) used\b", "What would you use {} for?"),
        (r"(?:cannot|can only)\b", "Are there any restrictions on {}?"),
        (r"(?:causes?|leads? to)\b", "What follows from {}?"),
        (r"(?:consists?|contains?|includes?|holds?)\b", "What would you find in {}?"),
        (r"suits?\b", "When would you choose {}?"),
        (r"(?:is|are|means?|refers?)\b", "How would you describe {}?"),
    ),
}
ABOUT_SUBJECT = {
    "zh": ("关于{}，你能再具体说说吗？", "那{}呢，你还能想到什么？", "{}这方面，能再讲细一点吗？"),
    "en": ("What can you tell me about {}?", "Is there more to say about {}?"),
}
# By what the question asks for, for a key point with no usable subject.
BY_QUESTION: dict[Language, _Rules] = {
    "zh": _compile_rules(
        ("为什么|为何|原因", "还有别的原因吗？"),
        ("区别|[么何些]不同|异同|对比", "它们还有哪些不一样的地方？"),
        ("过程|流程|步骤", "能按顺序把每一步说一遍吗？"),
        ("哪些|哪几|几种", "能把它们列全吗？"),
    ),
    "en": _compile_rules(
        (r"^why\b", "Is there another reason?"),
        (r"\bdifferences?\b|\bdiffer\b(?! from)|\bcompare\b", "How else do they differ?"),
    ),
}
OPEN = {
    "zh": (
        "除了刚才说的，还有什么要补充的？",
        "还有别的方面吗？再想一想。",
        "能再往深里讲一层吗？",
        "还有没有漏掉什么？",
        "能再展开说说吗？",
        "还有哪一点比较关键？",
    ),
    "en": (
        "What would you add to that?",
        "Could you explain that in more detail?",
        "Is there anything else that matters here?",
        "Could you take that one step further?",
        "Have you left anything out?",
        "What else should I know about it?",
    ),
}

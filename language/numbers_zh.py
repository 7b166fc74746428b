"""Spells numbers in Mandarin. Each notation (date, time, ratio and so on) is rewritten to words and plain numbers."""

import re
from collections.abc import Callable

_DIGITS = "零一二三四五六七八九"
_MAGNITUDES = ((10**8, "亿"), (10**4, "万"), (1000, "千"), (100, "百"), (10, "十"))
_CURRENCIES = {"$": "美元", "¥": "元", "￥": "元", "€": "欧元", "£": "英镑"}
_UNITS = {
    "ns": "纳秒",
    "us": "微秒",
    "μs": "微秒",
    "ms": "毫秒",
    "min": "分钟",
    "℃": "摄氏度",
    "°C": "摄氏度",
    "°": "度",
}
_INTEGER = r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+"
_DECIMAL = r"[0-9]+(?:\.[0-9]+)?"
_NUMBER = re.compile(rf"((?<![A-Za-z0-9])-)?({_INTEGER})((?:\.[0-9]+)*)( ?%)?")
# A count of 2 is 两 before a classifier, a unit or a magnitude. Labels such as 2月, 2号 and 2级 keep 二.
_COUNTED_NOUN = re.compile(
    r" ?(?:[个种次台条张位层倍份秒天周年岁行列页块核组类轮遍步道人名件项段批套把根棵节点元米千万亿]"
    r"|小时|分钟|[毫微纳]秒|字节|比特|线程|副本|[美欧]元|英镑|公[里斤]|[KMGT]B?(?![A-Za-z]))"
)
# A notation does not start or end inside an identifier, a version, an address or a longer sequence of numbers.
_START = r"(?<![A-Za-z0-9])(?<![A-Za-z0-9][-./:])"
_END = r"(?![0-9]|[-./:][0-9])"
_MONTH, _DAY = "(0?[1-9]|1[0-2])", "(0?[1-9]|[12][0-9]|3[01])"


def _rewrite_time(match: re.Match[str]) -> str:
    if re.search("比[例值率为是]|之比|[宽高]比", match.string):  # 16:10 is also a valid time
        return match[0]
    hours, minutes, seconds = (int(part) for part in match.groups("0"))
    text = f"{hours}点"
    if minutes or seconds:
        text += f"{'零' if 0 < minutes < 10 else ''}{_spell_integer(minutes)}分"
    return text + (f"{seconds}秒" if seconds else "")


# Each notation is a pattern and its replacement. They apply in order.
_NOTATIONS: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (rf"{_START}([12][0-9]{{3}})[-/.]{_MONTH}[-/.]{_DAY}{_END}", lambda m: f"{m[1]}年{int(m[2])}月{int(m[3])}日"),
    (rf"{_START}((?:19|20)[0-9]{{2}})[-/](0[1-9]|1[0-2]){_END}", lambda m: f"{m[1]}年{int(m[2])}月"),
    (r"(?<=[0-9]:[0-9]{2})-(?=[0-9]{1,2}:)|(?<=[0-9]%)-(?=[0-9])", "到"),
    (rf"{_START}([01]?[0-9]|2[0-4]):([0-5][0-9])(?::([0-5][0-9]))?{_END}", _rewrite_time),
    (rf"{_START}{_DECIMAL}(?::{_DECIMAL})+{_END}", lambda m: m[0].replace(":", "比")),
    (
        rf"{_START}([0-9]{{1,3}})/([1-9][0-9]{{0,3}}){_END}",
        lambda m: f"{_spell_integer(int(m[2]))}分之{_spell_integer(int(m[1]))}",
    ),
    (rf"{_START}({_DECIMAL})-({_DECIMAL}){_END}", r"\1到\2"),
    (
        rf"([$¥￥€£])((?:{_INTEGER})(?:\.[0-9]+)?(?:到{_DECIMAL})?[万亿]?)(?:[美欧]?元)?",
        lambda m: m[2] + _CURRENCIES[m[1]],
    ),
    (rf"(?<=[0-9]) ?({'|'.join(_UNITS)})(?![A-Za-z])", lambda m: _UNITS[m[1]]),
)
_COMPILED_NOTATIONS = [(re.compile(pattern), replacement) for pattern, replacement in _NOTATIONS]


def spell_numbers(text: str) -> str:
    for pattern, replacement in _COMPILED_NOTATIONS:
        text = pattern.sub(replacement, text)
    return _NUMBER.sub(_spell_number, text)


def _spell_number(match: re.Match[str]) -> str:
    minus, integer, fractions, percent = match.groups("")
    before, after = match.string[: match.start()], match.string[match.end() :]
    digits = integer.replace(",", "")
    is_year = len(integer) == 4 and re.match("(?:到[0-9]{4})? ?年", after)
    if (
        is_year
        or digits.startswith("0")
        or len(digits) > 12
        or (len(integer) > 4 and integer == digits and integer[-1] != "0")
    ):
        spoken = _spell_digits(digits)
    elif match[0] == "2" and _COUNTED_NOUN.match(after) and not re.search(r"(?:第 ?|[A-Za-z][-/]?)\Z", before):
        spoken = "两"
    else:
        spoken = _spell_integer(int(digits))
    return ("负" if minus else "") + ("百分之" if percent else "") + spoken + _spell_digits(fractions)


def _spell_digits(digits: str) -> str:
    return digits.translate(str.maketrans("0123456789.", _DIGITS + "点"))


def _spell_integer(number: int) -> str:
    return re.sub("^一十", "十", _spell_cardinal(number))


def _spell_cardinal(number: int) -> str:
    for size, name in _MAGNITUDES:
        if number >= size:
            count, rest = divmod(number, size)
            head = "两" if count == 2 and size >= 1000 else _spell_cardinal(count)
            return head + name + ("零" if 0 < rest < size // 10 else "") + (_spell_cardinal(rest) if rest else "")
    return _DIGITS[number]

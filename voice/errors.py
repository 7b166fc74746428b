"""Error codes of the socket protocol, with their texts in both languages."""

from enum import StrEnum

from language.text import Language

type ErrorParams = dict[str, str | int]


class ErrorCode(StrEnum):
    BAD_MESSAGE = "BAD_MESSAGE"
    UNKNOWN_MESSAGE = "UNKNOWN_MESSAGE"
    TOO_LARGE = "TOO_LARGE"
    TOO_FAST = "TOO_FAST"
    OUT_OF_TURN = "OUT_OF_TURN"
    ASR_UNAVAILABLE = "ASR_UNAVAILABLE"
    NO_TRANSCRIPT = "NO_TRANSCRIPT"
    TTS_UNAVAILABLE = "TTS_UNAVAILABLE"
    STORAGE_RETRYING = "STORAGE_RETRYING"
    UNAUTHORIZED = "UNAUTHORIZED"
    NOT_FOUND = "NOT_FOUND"
    TAKEN_OVER = "TAKEN_OVER"
    SERVER_FULL = "SERVER_FULL"
    INTERNAL = "INTERNAL"


FATAL_ERROR_CODES = frozenset(
    {ErrorCode.UNAUTHORIZED, ErrorCode.NOT_FOUND, ErrorCode.TAKEN_OVER, ErrorCode.SERVER_FULL, ErrorCode.INTERNAL}
)
"""The server closes the socket after sending one of these."""

ERROR_TEXTS: dict[ErrorCode, dict[Language, tuple[str, str]]] = {
    ErrorCode.BAD_MESSAGE: {
        "zh": ("消息格式不对，已忽略。", "请发送形如 {type, data} 的 JSON。"),
        "en": ("The message was malformed and was ignored.", "Send JSON of the form {type, data}."),
    },
    ErrorCode.UNKNOWN_MESSAGE: {
        "zh": ("未知的消息类型，已忽略。", "请对照协议文档检查 type。"),
        "en": ("The message type is unknown and was ignored.", "Check its type against the protocol page."),
    },
    ErrorCode.TOO_LARGE: {
        "zh": ("消息太大，已忽略。", "文字回答请少于一万字，音频每帧不超过 1 MiB。"),
        "en": (
            "The message was too large and was ignored.",
            "Keep text under 10,000 characters and audio frames to 1 MiB.",
        ),
    },
    ErrorCode.TOO_FAST: {
        "zh": ("消息发得太快，部分已忽略。", "请稍等再试。"),
        "en": ("Messages came too fast, and some were ignored.", "Wait a moment and try again."),
    },
    ErrorCode.OUT_OF_TURN: {
        "zh": ("现在还不能这样操作。", "请等面试官说完再试。"),
        "en": ("That cannot be done just now.", "Wait for the interviewer, then try again."),
    },
    ErrorCode.ASR_UNAVAILABLE: {
        "zh": ("语音识别暂时不可用，这不会影响你的分数。", "请打字回答，或稍后再说一遍。"),
        "en": ("Speech recognition is unavailable. You are not marked down.", "Type your answer, or say it again."),
    },
    ErrorCode.NO_TRANSCRIPT: {
        "zh": ("听到了你的声音，但没有识别出文字。", "请靠近麦克风再说一遍，或打字回答。"),
        "en": (
            "We heard you speak, but could not make out any words.",
            "Say it again closer to the microphone, or type your answer.",
        ),
    },
    ErrorCode.TTS_UNAVAILABLE: {
        "zh": ("面试官暂时无法发声。", "请看字幕继续面试。"),
        "en": ("The interviewer's voice is unavailable.", "Carry on with the captions."),
    },
    ErrorCode.STORAGE_RETRYING: {
        "zh": ("暂时无法保存，正在重试。", "请不要关闭页面，恢复后面试会自动继续。"),
        "en": (
            "Viva cannot save just now and is retrying.",
            "Keep this page open; the interview will go on by itself.",
        ),
    },
    ErrorCode.UNAUTHORIZED: {
        "zh": ("链接无效或已过期。", "请重新登录，或向老师要一个新链接。"),
        "en": ("The link is not valid, or has expired.", "Sign in again, or ask your teacher for a new link."),
    },
    ErrorCode.NOT_FOUND: {
        "zh": ("这场面试不存在，或已被删除。", "请重新开始一场面试。"),
        "en": ("This interview does not exist, or was deleted.", "Start a new interview."),
    },
    ErrorCode.TAKEN_OVER: {
        "zh": ("这场面试已在别处打开。", "请在那个窗口继续。"),
        "en": ("This interview was opened somewhere else.", "Carry on in that window."),
    },
    ErrorCode.SERVER_FULL: {
        "zh": ("服务器现在已满。", "请稍候，页面会自动重试。"),
        "en": ("The server is full just now.", "Please wait; the page will try again."),
    },
    ErrorCode.INTERNAL: {
        "zh": ("服务器出了问题，已确认的回答都已保存。", "重新连接即可继续。"),
        "en": ("Something went wrong on the server. Acknowledged answers are safe.", "Reconnect to carry on."),
    },
}
"""The `message` and `suggestion` of each code."""


class RejectedMessageError(Exception):
    """A client message that has no effect and is answered with an ERROR message."""

    def __init__(self, code: ErrorCode, **params: str | int) -> None:
        super().__init__(code)
        self.code = code
        self.params: ErrorParams = params

"""`viva doctor` with a wrong model name, and `viva doctor --interview`."""

from tests.simulators.chat import ChatSimulator
from tests.simulators.openai_realtime import OpenAIRealtimeSimulator
from tests.simulators.volcengine import VolcengineSimulator
from tests.support.command import run_viva


def build_chat_environment(chat, model):
    environment = {"VIVA_LLM_BASE_URL": chat.url, "VIVA_LLM_API_KEY": chat.api_key, "VIVA_LLM_MODEL": model}
    return environment | {"VIVA_LLM_SERVICE": "deepseek", "VIVA_LLM_TIMEOUT": 30}


async def test_a_rejected_model_name_is_reported_with_the_listed_names(tmp_path):
    async with OpenAIRealtimeSimulator() as speech, ChatSimulator(service="deepseek") as chat:
        settings = speech.settings | build_chat_environment(chat, "deepseek-chat")
        result = await run_viva(
            tmp_path, "doctor", "--interview", **settings, VIVA_OPENAI_REALTIME_MODEL="gpt-realtime"
        )
    speech_line, chat_line = [line for line in result.stdout.splitlines() if line.startswith("FAIL")]
    assert "VIVA_OPENAI_REALTIME_MODEL" in speech_line and "'gpt-realtime-2.1-mini'" in speech_line
    assert "VIVA_LLM_MODEL" in chat_line and repr(chat.model) in chat_line
    assert result.returncode == 1 and "Interview" not in result.stdout


async def test_the_scripted_interview_prints_each_stage_and_the_judges_accuracy(tmp_path):
    async with VolcengineSimulator() as speech, ChatSimulator(service="deepseek") as chat:
        settings = speech.realtime_settings | build_chat_environment(chat, chat.model)
        result = await run_viva(tmp_path, "doctor", "--interview", **settings)
    assert result.returncode == 0, result.stdout
    stages = ["Question, first audio", "First partial", "100% match", "Judge (chat:", "Wording", "Commit to reply"]
    assert [result.stdout.count(stage) for stage in stages] == [2] * len(stages)
    assert "%" in result.stdout.partition("Judge accuracy")[2]
    assert not speech.dialogue.violations

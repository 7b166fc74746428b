import json
import socket

import pytest

from tests.simulators.chat import ChatSimulator
from tests.simulators.volcengine import VolcengineSimulator
from tests.support.client import VoiceTestClient
from tests.support.command import run_viva
from tests.support.server import InProcessServer

CLOSED_ADDRESS = "127.0.0.1:1"
BANK = """
language: zh
questions:
  - question: 进程和线程有什么区别？
    answer: 同一进程内的线程共享内存。
"""


async def test_help_imports_nothing_heavy(tmp_path):
    result = await run_viva(tmp_path, "--help", PYTHONPROFILEIMPORTTIME=1)
    assert all(command in result.stdout for command in ("serve", "bank", "report", "evaluate", "doctor"))
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"asyncio", "numpy", "pydantic", "sqlalchemy"}


async def test_a_bank_is_checked_imported_taken_and_reported(tmp_path):
    (tmp_path / "系统.yaml").write_text(BANK, encoding="utf-8")
    checked = json.loads((await run_viva(tmp_path, "bank", "check", "系统.yaml", "--json")).stdout)
    assert checked["id"] == "系统"
    assert "共享内存" in checked["questions"][0]["key_points"][0]["text"]
    assert not (tmp_path / "data").exists()
    assert (await run_viva(tmp_path, "bank", "import", "系统.yaml")).stdout.startswith("Stored 系统")

    async with InProcessServer(tmp_path) as server:
        access = await server.create_session("系统", maxFollowUps=0)
        async with VoiceTestClient(server.get_socket_url(access)) as client:
            await client.wait_for_turn()
            await client.type_answer("同一进程内的线程共享内存。")
            assert await client.wait_for_turn() is None
    report = (await run_viva(tmp_path, "report", access["sessionId"])).stdout
    assert "进程和线程有什么区别" in report
    assert "100" in report


async def test_evaluate_prints_the_agreement_and_writes_marks(tmp_path):
    reference = "A stack removes the newest element first."
    rows = [
        {
            "id": name,
            "question": "What is a stack?",
            "reference": reference,
            "answer": answer,
            "score": score,
            "max_score": 5,
        }
        for name, answer, score in [("right", reference, 5), ("wrong", "I like tea.", 0)]
    ]
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    result = await run_viva(tmp_path, "evaluate", "rows.jsonl", "--out", "marks.jsonl")
    assert "Pearson" in result.stdout
    right, wrong = map(json.loads, (tmp_path / "marks.jsonl").read_text().splitlines())
    assert (right["id"], wrong["id"]) == ("right", "wrong")
    assert right["mark"] > wrong["mark"]


@pytest.mark.parametrize(
    ("command", "settings", "message"),
    [
        ("bank check broken.yaml", {}, "line "),
        ("report 7", {}, "no interview 7"),
        ("report 7", {"VIVA_DATABASE_URL": "s3cr3t"}, "VIVA_DATABASE_URL must be like"),
        ("serve --port 0", {"VIVA_TLS_CERTIFICATE": "broken.yaml"}, "VIVA_TLS_CERTIFICATE"),
        ("serve --port 0", {"VIVA_MODEL_DIR": "empty", "HF_ENDPOINT": f"http://{CLOSED_ADDRESS}"}, "Set HF_ENDPOINT"),
        ("serve --port 0 --workers 2", {"VIVA_ASR": "doubao"}, "VIVA_ASR"),
    ],
)
async def test_a_command_that_fails_prints_the_cause(tmp_path, command, settings, message):
    (tmp_path / "broken.yaml").write_text("questions: [\n  {a")
    result = await run_viva(tmp_path, *command.split(), **settings)
    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr
    assert "s3cr3t" not in result.stderr


async def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        result = await run_viva(tmp_path, "serve", "--port", listener.getsockname()[1])
    assert result.returncode == 1
    assert "Choose another --host or --port" in result.stderr


def parse_doctor_lines(result):
    return {line[5:].partition(":")[0]: line for line in result.stdout.splitlines()}


async def test_doctor_calls_each_provider(tmp_path):
    async with VolcengineSimulator() as speech, ChatSimulator() as chat:
        llm = {"VIVA_LLM_BASE_URL": chat.url, "VIVA_LLM_API_KEY": chat.api_key, "VIVA_LLM_MODEL": chat.model}
        result = await run_viva(tmp_path, "doctor", **speech.settings, **llm, VIVA_MAX_INTERVIEWS=40, VIVA_WORKERS=2)
    lines = parse_doctor_lines(result)
    assert result.returncode == 0, result.stdout
    assert all(lines[component].startswith("ok") for component in ("Database", "Speech (volcengine)", "Offline judge"))
    assert "heard no words" in lines["Recognition (volcengine)"]  # the simulator knows only its coded speech
    assert chat.calls == 1
    assert "80 interviews at once" in result.stdout


async def test_doctor_continues_after_a_failure_and_names_each_remedy(tmp_path):
    async with VolcengineSimulator() as speech, ChatSimulator() as chat:
        invalid_settings = {
            "VIVA_VOLCENGINE_API_KEY": "s3cr3t",
            "VIVA_TTS": "volcengine,openai",
            "VIVA_DATABASE_URL": f"mysql://viva:s3cr3t@{CLOSED_ADDRESS}/viva",
            "VIVA_REDIS_URL": f"redis://:s3cr3t@{CLOSED_ADDRESS}",
            "VIVA_JWT_JWKS_URL": f"http://{CLOSED_ADDRESS}/keys",
            "VIVA_LLM_BASE_URL": chat.url,
            "VIVA_LLM_MODEL": chat.model,
            "VIVA_LLM_API_KEY": "s3cr3t",
        }
        result = await run_viva(tmp_path, "doctor", **speech.settings | invalid_settings)
    remedies = {
        "Database": "VIVA_DATABASE_URL",
        "Redis": "VIVA_REDIS_URL",
        "Login keys": "VIVA_JWT_JWKS_URL",
        "Recognition (volcengine)": "VIVA_VOLCENGINE_API_KEY",
        "Speech (volcengine)": "VIVA_VOLCENGINE_API_KEY",
        "Speech (openai)": "VIVA_TTS_BASE_URL",
        f"Chat model ({chat.model})": "VIVA_LLM_API_KEY",
    }
    lines = parse_doctor_lines(result)
    assert result.returncode == 1
    for component, setting in remedies.items():
        assert lines[component].startswith("FAIL") and setting in lines[component], lines[component]
    assert "s3cr3t" not in result.stdout + result.stderr

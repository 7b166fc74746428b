"""Runs clients that others wrote against the simulators: `python -m tests.simulators.cross_check [CLIENT ...]`.

Each client is installed in its own environment, where it runs this module with `--run` and a loopback URL.
"""

import asyncio
import base64
import json
import sys
import uuid

from tests.simulators import coded_speech

TEXT = "我用过消息队列，比如 Kafka。"
_DIALOGUE_SESSION = {
    "asr": {"extra": {}},
    "tts": {
        "speaker": "zh_female_vv_jupiter_bigtts",
        "audio_config": {"format": "pcm_s16le", "sample_rate": 24_000, "channel": 1},
    },
    "dialog": {"extra": {"model": "1.2.1.1"}},
}


async def run_doubao_speech(url, api_key, app_id, access_key):
    from doubao_speech import _ws_client as client

    async def generate_audio():
        yield coded_speech.encode_speech(TEXT)

    client.ASR_URL, client.TTS_URL = f"{url}/sauc/bigmodel", f"{url}/tts/bidirection"
    keys = {"app_id": app_id, "access_token": access_key}
    results = [result async for result in client.asr_stream(generate_audio(), audio_format="pcm", **keys)]
    packets = [packet async for packet in client.tts_stream(TEXT, audio_format="pcm", **keys)]
    return results[-1]["is_final"] and results[-1]["text"], coded_speech.decode_speech(b"".join(packets))


async def run_livekit_bytedance(url, api_key, app_id, access_key):
    import aiohttp
    from livekit import rtc
    from livekit.agents.stt import SpeechEventType
    from livekit.plugins import bytedance

    async with aiohttp.ClientSession() as http:
        pcm = coded_speech.encode_speech(TEXT)
        stt = bytedance.STT(api_key=api_key, base_url=f"{url}/sauc/bigmodel_async", http_session=http)
        async with stt.stream() as stt_stream:
            stt_stream.push_frame(rtc.AudioFrame(pcm, 16_000, 1, len(pcm) // 2))
            stt_stream.end_input()
            finals = [event async for event in stt_stream if event.type == SpeechEventType.FINAL_TRANSCRIPT]
        tts = bytedance.TTS(api_key=api_key, base_url=f"{url}/tts/bidirection", http_session=http)
        async with tts, tts.stream() as tts_stream:
            tts_stream.push_text(TEXT)
            tts_stream.end_input()
            packets = [bytes(event.frame.data) async for event in tts_stream]
    return "".join(event.alternatives[0].text for event in finals), coded_speech.decode_speech(b"".join(packets))


def _build_dialogue_headers(app_id, access_key):
    headers = {"X-Api-Resource-Id": "volc.speech.dialog", "X-Api-App-Key": "PlgvMymc7f3tQnJ6"}
    return headers | {"X-Api-App-ID": app_id, "X-Api-Access-Key": access_key}


async def _collect_fixed_speech(receive_event):
    """Return the text of the audio that answers a ChatTTSText. `receive_event` returns (event, payload)."""
    from tests.simulators.modulated_speech import decode_speech

    pcm, is_fixed_text = b"", False
    while True:
        event, payload = await receive_event()
        if event == 350:
            is_fixed_text = payload["tts_type"] == "chat_tts_text"
        elif event == 352 and is_fixed_text:
            pcm += payload
        elif event == 359 and is_fixed_text:
            return decode_speech(pcm, 24_000)


async def _collect_transcript(receive_event):
    text = ""
    while (received := await receive_event())[0] != 459:
        if received[0] == 451 and not received[1]["results"][0]["is_interim"]:
            text += received[1]["results"][0]["text"]
    return text


async def run_volcengine_audio(url, api_key, app_id, access_key):
    """The package has frame builders, a parser and payload models, and no transport."""
    from volcengine_audio import VolcengineTTSFunctions
    from volcengine_audio import realtime as api
    from websockets.asyncio.client import connect

    from tests.simulators.modulated_speech import encode_speech

    frames, session_id = api.RealtimeDialogueFunctions, str(uuid.uuid4())
    models = {150: api.SessionStartedResponse, 350: api.RealtimeTTSSentenceStartResponse, 450: api.ASRInfoResponse}
    models |= {351: api.RealtimeTTSSentenceEndResponse, 451: api.ASRResponseModel, 459: api.ASREndedResponse}
    models |= {550: api.ChatResponseModel}
    config = _DIALOGUE_SESSION | {"dialog": {"extra": {"model": "1.2.1.1", "input_mod": "push_to_talk"}}}
    headers = _build_dialogue_headers(app_id, access_key)
    async with connect(f"{url}/realtime/dialogue", additional_headers=headers, proxy=None) as socket:

        async def receive_event():
            event, _, payload = VolcengineTTSFunctions.extract_response_payload(await socket.recv())
            if event in models:
                payload = json.loads(payload) if isinstance(payload, bytes) else payload
                models[event].model_validate(payload)
            return event, payload

        await socket.send(frames.start_connection_payload())
        assert (await receive_event())[0] == 50
        await socket.send(frames.start_session_payload(session_id, api.RealtimeDialogueConfig.model_validate(config)))
        assert (await receive_event())[0] == 150
        await socket.send(frames.task_request_payload(session_id, encode_speech(TEXT)))
        await socket.send(frames.end_asr_payload(session_id))
        transcript = await _collect_transcript(receive_event)
        for start, content in [(True, TEXT), (False, "")]:
            request = api.ChatTTSTextRequest(start=start, content=content, end=not start)
            await socket.send(frames.chat_tts_text_payload(session_id, request))
        spoken_text = await _collect_fixed_speech(receive_event)
        await socket.send(frames.finish_session_payload(session_id))
        assert (await receive_event())[0] == 152
    return transcript, spoken_text


async def run_pyrtc_volcengine(url, api_key, app_id, access_key):
    """This client has no EndASR, so the simulator detects the end of the turn."""
    from pyrtc_volcengine.realtime_dialog_client import RealtimeDialogClient

    from tests.simulators.modulated_speech import encode_speech

    connection = {"base_url": f"{url}/realtime/dialogue", "headers": _build_dialogue_headers(app_id, access_key)}
    config = {"ws_connect_config": connection, "start_session_req": _DIALOGUE_SESSION}
    client = RealtimeDialogClient(config, str(uuid.uuid4()))

    async def receive_event():
        response = await client.receive_server_response()
        return response["event"], response["payload_msg"]

    await client.connect()
    await client.task_request(encode_speech(TEXT))
    await client.task_request(bytes(640))
    transcript = await _collect_transcript(receive_event)
    await client.chat_request({"start": True, "content": TEXT, "end": False})
    await client.chat_request({"start": False, "content": "", "end": True})
    spoken_text = await _collect_fixed_speech(receive_event)
    await client.finish_connection()
    await client.close()
    return transcript, spoken_text


async def run_openai(url, api_key):
    """Every server event is validated against the SDK's models."""
    from openai import AsyncOpenAI
    from openai.types.realtime import RealtimeServerEvent
    from pydantic import TypeAdapter

    from tests.simulators.modulated_speech import decode_speech, encode_speech

    adapter = TypeAdapter(RealtimeServerEvent)

    async def receive_until(connection, event_type):
        events = []
        while not events or events[-1].type != event_type:
            events.append(adapter.validate_json(await connection.recv_bytes()))
            assert events[-1].type != "error", events[-1]
        return events

    client = AsyncOpenAI(api_key=api_key, base_url=url.replace("ws", "http", 1), websocket_base_url=url)
    async with client.realtime.connect(extra_query={"intent": "transcription"}) as connection:
        audio_input = {"turn_detection": None, "transcription": {"model": "gpt-live-transcribe", "languages": ["zh"]}}
        await connection.session.update(session={"type": "transcription", "audio": {"input": audio_input}})
        await connection.input_audio_buffer.append(audio=base64.b64encode(encode_speech(TEXT, rate=24_000)).decode())
        await connection.input_audio_buffer.commit()
        *_, completed = await receive_until(connection, "conversation.item.input_audio_transcription.completed")
    async with client.realtime.connect(model="gpt-realtime-2.1-mini") as connection:
        await connection.session.update(session={"type": "realtime", "audio": {"output": {"voice": "marin"}}})
        instructions = f"Say exactly: {json.dumps(TEXT)}"
        await connection.response.create(response={"conversation": "none", "input": [], "instructions": instructions})
        events = await receive_until(connection, "response.done")
    pcm = b"".join(base64.b64decode(event.delta) for event in events if event.type == "response.output_audio.delta")
    return completed.transcript, decode_speech(pcm, 24_000)


CLIENTS = {
    "doubao-speech": (run_doubao_speech, ["doubao-speech==0.1.0"]),
    "livekit-bytedance": (run_livekit_bytedance, ["livekit-plugins-bytedance==0.1.0"]),
    "volcengine-audio": (run_volcengine_audio, ["volcengine-audio==0.3.0", "websockets", "numpy"]),
    "pyrtc-volcengine": (run_pyrtc_volcengine, ["pyrtc-volcengine-third==0.1.0", "numpy"]),
    "openai": (run_openai, ["openai[realtime]==3.80.0", "numpy"]),
}


async def run_client(name, *arguments):
    async with asyncio.timeout(60):
        transcript, spoken_text = await CLIENTS[name][0](*arguments)
    assert (transcript, spoken_text) == (TEXT, TEXT), (transcript, spoken_text)


async def check_clients(names):
    from tests.simulators import openai_realtime
    from tests.simulators.volcengine import ACCESS_KEY, API_KEY, APP_ID, VolcengineSimulator
    from tests.support.environments import create_environment

    for name in names:
        requirements = CLIENTS[name][1]
        python = create_environment(name, requirements)
        async with VolcengineSimulator() as volcengine, openai_realtime.OpenAIRealtimeSimulator() as openai:
            arguments = (volcengine.url, API_KEY, APP_ID, ACCESS_KEY)
            if name == "openai":
                arguments = (openai.url, openai_realtime.API_KEY)
            process = await asyncio.create_subprocess_exec(python, "-m", __spec__.name, "--run", name, *arguments)
            status = await process.wait()
        services = (volcengine.asr, volcengine.tts, volcengine.dialogue, openai)
        violations = [violation for service in services for violation in service.violations]
        if status or violations:
            raise SystemExit(f"{requirements[0]} failed: exit status {status}, violations {violations}")
        print(f"{requirements[0]}: recognition and synthesis both gave {TEXT}", flush=True)


if __name__ == "__main__":
    asyncio.run(run_client(*sys.argv[2:]) if sys.argv[1:2] == ["--run"] else check_clients(sys.argv[1:] or CLIENTS))

"""Measure, in Chromium, the latency from a click to the end of playback, and the load time of each page.

    python -m benchmarks.interruption [--clicks 30]

TTS is simulated by a constant tone. Latency runs from the click event's timestamp to the last audible sample
rendered. It excludes the output device's latency, for which the browser's estimate is printed.
"""

import argparse
import asyncio
import tempfile
from statistics import median

from app.api.pages import PAGES
from tests.browser.banks import ENGLISH
from tests.browser.chromium import Chromium, enter_interview, get_button, launch_chromium, wait_until
from tests.simulators.volcengine import VolcengineSimulator
from tests.support.server import SubprocessServer

RECORD_CLICK_TIME = """addEventListener("click", (event) => {
    const context = audioHarness.outputContext;
    if (context) audioHarness.clickedAt = context.currentTime - (performance.now() - event.timeStamp) / 1000;
}, true)"""
RECORD_RENDER_TIME = """new MutationObserver(() => {
    if (document.querySelector("main > :not(.loading)")) window.shownAt ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""
TRANSFERRED_BYTES = "performance.getEntries().reduce((bytes, entry) => bytes + (entry.transferSize ?? 0), 0)"


async def measure_interruption_latency(chromium, viva, click_count):
    page = await chromium.new_page()
    await page.add_init_script(RECORD_CLICK_TIME)
    latencies_ms = []
    for _ in range(click_count):
        await enter_interview(page, await viva.create_session(ENGLISH["id"]))
        await wait_until(page, "audioHarness.audibleSeconds > 0.3")
        await get_button(page, "Interrupt and talk").click()
        await wait_until(page, "audioHarness.outputContext.currentTime > audioHarness.clickedAt + 0.5")
        latency_ms = await page.evaluate(
            "audioHarness.sampleOutput(), 1000 * (audioHarness.lastAudibleAt - audioHarness.clickedAt)"
        )
        assert latency_ms > -50, "playback ended before the click"
        latencies_ms.append(max(0, latency_ms))
        device_latency_ms = await page.evaluate(
            "1000 * (audioHarness.outputContext.baseLatency + audioHarness.outputContext.outputLatency)"
        )
        await page.goto("about:blank")
    median_ms, max_ms = median(latencies_ms), max(latencies_ms)
    print(f"Click to silence, {click_count} clicks: median {median_ms:.0f} ms, worst {max_ms:.0f} ms")
    print(f"Output device, as the browser estimates it: {device_latency_ms:.0f} ms more")


async def measure_page_loads(chromium, viva):
    access = await viva.create_session(ENGLISH["id"])
    invitations = await viva.request_json("POST", "/invitations", json={"bankId": ENGLISH["id"], "roster": "1"})
    links = {"/interview": access["url"], "/report": access["reportUrl"], "/invite": invitations["items"][0]["url"]}
    for path in PAGES:
        page = await chromium.new_page()
        await page.add_init_script(RECORD_RENDER_TIME)
        loads = []
        for _ in ("cold", "cached"):
            await page.goto(f"{viva.url}/healthz")
            await page.goto(links.get(path, f"{viva.url}{path}#token={viva.api_key}"))
            await wait_until(page, "window.shownAt")
            byte_count = await page.evaluate(TRANSFERRED_BYTES)
            loads.append(f"{await page.evaluate('shownAt'):.0f} ms, {byte_count / 1000:.0f} kB")
        print(f"{path:<11} cold {loads[0]}; cached {loads[1]}")
        await page.context.close()


async def main(click_count):
    with tempfile.TemporaryDirectory() as directory:
        async with (
            VolcengineSimulator() as speech,
            SubprocessServer(directory, **speech.settings) as viva,
            launch_chromium() as browser,
        ):
            speech.tts.ms_per_word = 400
            await viva.add_bank(ENGLISH)
            await measure_interruption_latency(Chromium(browser), viva, click_count)
            await measure_page_loads(Chromium(browser), viva)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--clicks", type=int, default=30)
    asyncio.run(main(parser.parse_args().clicks))

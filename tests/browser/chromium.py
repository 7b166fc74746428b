"""Launches Chromium with `audio_harness.js`, and drives Viva's pages in it."""

import base64
import re
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import async_playwright, expect

EXECUTABLE = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
TIMEOUT_MS = 60_000
FLAGS = ("--disable-gpu", "--disable-quic", "--use-fake-device-for-media-stream")
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=TIMEOUT_MS)


class Chromium:
    """`errors` collects uncaught exceptions and Content-Security-Policy violations."""

    def __init__(self, browser):
        self.errors = []
        self._browser = browser

    async def new_page(self, *, virtual_microphone=True, **options):
        """Open a tab in a new profile. With `virtual_microphone=False` it uses Chromium's fake capture device."""
        context = await self._browser.new_context(**{"locale": "en-GB", "permissions": ["microphone"], **options})
        context.set_default_timeout(TIMEOUT_MS)
        await context.add_init_script(
            Path(__file__).with_name("audio_harness.js").read_text()
            + "if (navigator.mediaDevices) audioHarness.installMicrophone();" * virtual_microphone
        )
        context.on("weberror", lambda event: self.errors.append(event.error))
        context.on("console", lambda line: "Security Policy" in line.text and self.errors.append(line.text))
        return await context.new_page()


@asynccontextmanager
async def launch_chromium(*flags):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=EXECUTABLE, args=[*FLAGS, *flags])
        yield browser
        await browser.close()


async def play_input(page, pcm, sample_rate=24_000):
    await page.evaluate("audioHarness.playInput", [base64.b64encode(pcm).decode(), sample_rate])


async def wait_until(page, expression):
    """Poll a JavaScript `expression`. Playwright's `wait_for_function` uses `eval`, which the CSP forbids."""
    await page.evaluate(
        f"""async () => {{
            for (let attempt = 0; !({expression}); attempt++) {{
                if (attempt > {TIMEOUT_MS} / 20) throw new Error("wait_until timed out after {TIMEOUT_MS} ms");
                await new Promise((resolve) => setTimeout(resolve, 20));
            }}
        }}"""
    )


def get_button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


async def submit_dialog(page, label):
    dialog = page.get_by_role("dialog")
    await get_button(dialog, label).click()
    await expect(dialog).to_have_count(0)


async def download_file(page, control):
    async with page.expect_download() as download:
        await control.click()
    return Path(await (await download.value).path())


async def open_as_teacher(page, viva, path="teacher"):
    await page.goto(f"{viva.url}/{path}{'&' if '#' in path else '#'}token={viva.api_key}")


async def enter_interview(page, access, button_name="Begin"):
    await page.goto(access["url"])
    await get_button(page, button_name).click()


async def wait_for_student_turn(page):
    await expect(page.locator(".turn-status")).to_contain_text(re.compile("Your turn|轮到你了"))


async def type_answer(page, text):
    await wait_for_student_turn(page)
    textarea = page.locator(".text-answer textarea")
    await textarea.fill(text)
    await textarea.press("Enter")
    await expect(page.locator(".text-answer textarea:not(:placeholder-shown)")).to_have_count(0)

"""Bank import and the bank editor."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.browser.banks import CACHE, ENGLISH, QUEUE, STACK
from tests.browser.chromium import download_file, get_button, open_as_teacher
from tests.support.server import build_bearer_headers

pytestmark = pytest.mark.asyncio(loop_scope="module")

SHEET = "期末口试,,\n题目,答案,分类\n什么是栈？,栈是后进先出的。,结构\n什么是进程？,进程是运行中的程序。,系统\n"


async def test_second_import_in_chinese_and_invitation_to_one_topic(chromium, viva):
    await viva.request_json(
        "POST", "/banks/import", content=SHEET + "什么是堆？,堆是树。,结构\n", params={"filename": "期末.csv"}
    )
    page = await chromium.new_page(locale="zh-CN")
    await open_as_teacher(page, viva)
    await page.locator("[type=file]").set_input_files({"name": "期末.csv", "mimeType": "", "buffer": SHEET.encode()})
    await expect(page.locator("ul.diagnostics li")).to_have_text(
        [re.compile("什么是堆.*将被删除"), re.compile("第 1 行.*表头上方")]
    )
    await get_button(page, "另存为新题库").click()
    await page.get_by_label("题库编号").fill("期末")
    await get_button(page, "保存").click()
    await expect(page.get_by_role("dialog")).to_contain_text("已被使用")
    await page.get_by_label("题库编号").fill("补考")
    await get_button(page, "保存").click()
    await expect(page.locator(".questions > details")).to_have_count(2)
    assert len((await viva.request_json("GET", "/banks/期末"))["questions"]) == 3

    await page.get_by_role("link", name="邀请").first.click()
    await page.locator("[name=bankId]").first.select_option("期末")
    await page.locator("[name=topic]").select_option("系统")
    await page.locator("[name=roster]").fill("2024001\n2024001")
    await expect(page.locator(".roster-preview")).to_contain_text("第 2 行 2024001 在第 1 行也出现过")
    await page.locator("[name=roster]").fill("2024001")
    await get_button(page, "生成链接").click()
    token = (await page.locator("[name=links]").input_value()).partition("token=")[2]
    access = await viva.request_json("POST", "/invitation/start", headers=build_bearer_headers(token))
    report = await viva.request_json("GET", f"/sessions/{access['sessionId']}/report")
    assert [question["question"] for question in report["questions"]] == ["什么是进程？"]


async def test_large_bank_is_searched_edited_exported_and_deleted(page, viva):
    questions = [{"question": f"What is item {n}?", "keyPoints": [{"text": f"It is number {n}"}]} for n in range(500)]
    await viva.add_bank(ENGLISH | {"questions": questions})
    await open_as_teacher(page, viva, f"teacher#edit={ENGLISH['id']}")
    await expect(page.locator(".questions > details")).to_have_count(25)
    await page.get_by_label("Search questions").fill("item 432")
    await page.locator(".questions summary").click()
    await page.get_by_label("Weight").fill("0")
    await get_button(page, "Save").click()
    await expect(page.locator(".error")).to_contain_text("433")
    await page.get_by_label("Weight").fill("2.5")
    await get_button(page, "Save").click()
    await expect(page.locator(".toast")).to_have_text("Saved")
    stored = (await viva.request_json("GET", f"/banks/{ENGLISH['id']}"))["questions"]
    assert (len(stored), stored[432]["keyPoints"][0]["weight"]) == (500, 2.5)

    await page.get_by_role("link", name="Banks").click()
    row = page.get_by_role("row", name=ENGLISH["title"])
    await get_button(row, "Export").click()
    await page.get_by_label("Format").select_option("yaml")
    assert "What is item 499?" in (await download_file(page, get_button(page, "Download"))).read_text()
    await get_button(row, "Delete").click()
    await get_button(page.get_by_role("dialog"), "Delete").click()
    await expect(row).to_have_count(0)


async def test_editor_confirms_before_overwriting_a_concurrent_change(page, viva):
    await viva.add_bank(ENGLISH)
    await open_as_teacher(page, viva, f"teacher#edit={ENGLISH['id']}")
    await page.get_by_label("Title").fill("Mine")
    await viva.add_bank(ENGLISH | {"title": "Theirs"})
    for choice, title in ("Cancel", "Theirs"), ("Save anyway", "Mine"):
        await get_button(page, "Save").click()
        await get_button(page.get_by_role("dialog"), choice).click()
        await expect(page.get_by_role("dialog")).to_have_count(0)
        assert (await viva.request_json("GET", f"/banks/{ENGLISH['id']}"))["title"] == title
    await page.get_by_label("Title").fill("Mine again")
    async with page.expect_response(lambda response: response.request.method == "PUT") as response_info:
        await get_button(page, "Save").click()
    assert (await response_info.value).ok


async def test_import_preview_lists_failing_questions_first(page, viva):
    questions = [
        {"question": "What is a cache?", "answer": CACHE, "keyPoints": [{"text": CACHE}]},
        {"question": "What is a stack?", "code": "stack.pop()", "answer": QUEUE, "keyPoints": [{"text": STACK}]},
    ]
    content = json.dumps(ENGLISH | {"questions": questions}).encode()
    await open_as_teacher(page, viva)
    await page.locator("[type=file]").set_input_files({"name": "bank.json", "mimeType": "", "buffer": content})
    await expect(page.locator("form")).to_contain_text("Checked 2 questions: 1 to look at")
    first_question = page.locator(".question-preview > li").first
    await expect(first_question.locator(".code-block")).to_have_text("stack.pop()")
    await expect(first_question.locator(".findings")).to_contain_text("does not state the key point")


async def test_editor_tries_answers_and_warns_about_key_points(page, viva):
    question = {"question": "What is a cache?", "answer": CACHE, "keyPoints": [{"text": CACHE}]}
    await viva.add_bank(ENGLISH | {"questions": [question]})
    await open_as_teacher(page, viva, f"teacher#edit={ENGLISH['id']}")
    await page.locator(".questions summary").click()
    await page.get_by_text("Other phrasings and common mistakes").click()
    await page.get_by_label("Accepted phrasings").fill("a quick store\n\n")
    await page.get_by_label("Misconceptions").fill("It is permanent")
    await page.get_by_text("Try an answer").click()
    await page.get_by_label("What a student might say").fill("It is a quick store.")
    await get_button(page, "Mark it").click()
    await expect(page.locator(".trial .key-points")).to_contain_text("Covered")

    page.once("dialog", lambda dialog: dialog.dismiss())
    await page.get_by_role("link", name="Banks").click()
    await expect(page).to_have_url(re.compile("edit="))

    point_text = page.locator(".point-editor textarea").first
    await point_text.fill("")
    await get_button(page, "Save").click()
    await expect(page.locator(".error")).to_contain_text("question 1")
    await point_text.fill(CACHE)
    await page.get_by_label("Follow-up if it is missed").fill("Does a cache keep recent results in fast memory?")
    await get_button(page, "Save").click()
    await expect(page.locator(".findings")).to_contain_text("may give its key point away")
    [point] = (await viva.request_json("GET", f"/banks/{ENGLISH['id']}"))["questions"][0]["keyPoints"]
    assert (point["accepted"], point["misconceptions"]) == (["a quick store"], ["It is permanent"])

    await page.get_by_label("Reference answer").fill("A cache stores copies of data close to where they are used.")
    await get_button(page, "Suggest key points").click()
    await get_button(page, "Replace the key points").click()
    await expect(point_text).to_have_value(re.compile("copies of data"))

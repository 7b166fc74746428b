"""Every error code and diagnostic that the server can send is displayed in the page's language."""

import re
from string import Formatter

import pytest
from playwright.async_api import expect
from pydantic.alias_generators import to_camel

from banks.diagnostics import Code
from services.errors import ErrorCode, ErrorReason
from services.planning import MAX_DOCUMENT_CHARACTERS
from tests.browser.banks import ENGLISH
from tests.browser.chromium import get_button, open_as_teacher
from voice.errors import ErrorCode as SocketErrorCode

pytestmark = pytest.mark.asyncio(loop_scope="module")

HAN = re.compile("[\u4e00-\u9fff]")
PLACEHOLDER = re.compile(r"\{(\w+)\}")


async def import_module(page, path):
    return await page.evaluate("async (path) => ({ ...(await import(path)) })", f"/assets/test/{path}")


@pytest.mark.usefixtures("scripted_server")
async def test_every_code_has_both_translations(page):
    tables = await import_module(page, "common/error-messages.js")
    for table_name, codes in (
        ("ERROR_MESSAGES", ErrorCode.__value__.__args__),
        ("REASON_MESSAGES", ErrorReason.__value__.__args__),
        ("SOCKET_ERROR_MESSAGES", SocketErrorCode),
    ):
        for code in codes:
            english, chinese = tables[table_name][code]
            assert english and not HAN.search(english), code
            assert HAN.search(chinese), code

    templates = (await import_module(page, "common/diagnostic-messages.js"))["CHINESE_DIAGNOSTICS"]
    assert set(templates) == {code.name for code in Code}
    for code in Code:
        if "{constraint}" not in templates[code.name]:
            params = {to_camel(name) for _, name, _, _ in Formatter().parse(code.value) if name}
            assert HAN.search(templates[code.name]), code
            assert set(PLACEHOLDER.findall(templates[code.name])) <= params, code


async def test_chinese_page_shows_errors_in_chinese_and_switches_language_in_place(chromium, viva):
    bank_id = await viva.add_bank(ENGLISH)
    page = await chromium.new_page(locale="zh-CN")
    await open_as_teacher(page, viva, "")
    request_session = """async ([key, body]) => {
        const baseUrl = document.querySelector("script[src]").src;
        const { ApiClient } = await import(new URL("../common/api.js", baseUrl));
        const { formatError } = await import(new URL("../common/errors.js", baseUrl));
        return new ApiClient(key).requestJson("POST /sessions", { body }).catch(formatError);
    }"""
    for fields, expected in (
        ({"questionCount": 3}, "只有 2 道，不够 3 道"),
        ({"topics": ["none"]}, "没有符合条件的题目"),
        ({"questionCount": 0}, "题数：不能小于 1"),
        ({"style": "other"}, "不符合要求"),
    ):
        message = await page.evaluate(request_session, [viva.api_key, {"bankId": bank_id, **fields}])
        assert expected in message
        assert not re.search("[A-Za-z]", message)

    resume = "x" * (MAX_DOCUMENT_CHARACTERS + 1)
    await page.get_by_text("根据简历选题").click()
    await page.locator("[name=resume]").fill(resume)
    await get_button(page, "开始面试").click()
    await expect(page.locator(".error")).to_contain_text(f"简历：最多 {MAX_DOCUMENT_CHARACTERS} 个字")
    await get_button(page, "EN").click()
    await expect(page.locator(".error")).to_contain_text("Résumé: ")
    await expect(page.locator("[name=resume]")).to_have_value(resume)

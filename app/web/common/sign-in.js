import { ApiClient } from "./api.js";
import { Form, InputField } from "./controls.js";
import { ApiError, formatError } from "./errors.js";
import { Notice } from "./feedback.js";
import { h } from "./hyperscript.js";
import { t } from "./i18n.js";
import { consumeSignInCode, getLoginToken, storeLoginToken } from "./router.js";

/** @param {Http.Identity | undefined} user */
export const isTeacher = (user) => user?.role === "owner" || user?.role === "teacher";

/** Returns an API client for the stored login, and its user. Throws a 401 `ApiError` if there is none. */
export async function loadLogin() {
  const code = consumeSignInCode();
  if (code) {
    try {
      const { token } = await new ApiClient().requestJson("POST /sign-in", { body: { code } });
      storeLoginToken(token, { isPersistent: true });
    } catch (error) {
      if (!getLoginToken()) throw error; // A used code is harmless if its token is already stored.
    }
  }
  if (!getLoginToken()) throw new ApiError(401, { code: "UNAUTHORIZED", params: { reason: "MISSING_TOKEN" } });
  const api = new ApiClient(getLoginToken());
  return { api, user: await api.requestJson("GET /me") };
}

/** @param {{error: ApiError, onSignIn: () => Promise<void>}} props */
export function SignIn({ error, onSignIn }) {
  /** @param {import("./controls.js").FormValues} values */
  const submitKey = async ({ key = "" }) => {
    await new ApiClient(key.trim()).requestJson("GET /me");
    storeLoginToken(key.trim());
    await onSignIn();
  };
  return [
    h("h1", t("Welcome to Viva", "欢迎使用 Viva")),
    error.params.reason !== "MISSING_TOKEN" && h(Notice, { tone: "fair" }, formatError(error)),
    h(
      ".stack.tight",
      h("h3", t("Students", "学生")),
      h("p", t("Open the link from your teacher or your school's site again.", "请重新打开老师或学校网站提供的链接。")),
    ),
    h(
      ".stack.tight",
      h("h3", t("Running this server?", "管理员")),
      h(
        "p",
        t("Open the sign-in link that ", "打开 "),
        h("code", "viva serve"),
        t(" printed, or paste the API key.", " 输出的登录链接，或在下方粘贴 API 密钥。"),
      ),
    ),
    h(
      Form,
      { submitLabel: t("Sign in", "登录"), onSubmit: submitKey },
      h(InputField, {
        label: t("API key", "API 密钥"),
        help: t("It is in the file api-key in Viva's data folder.", "密钥保存在 Viva 数据目录下的 api-key 文件中。"),
        name: "key",
        type: "password",
        required: true,
      }),
    ),
  ];
}

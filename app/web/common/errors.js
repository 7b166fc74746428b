// Errors are displayed from their `code` and `params`. The server's English `message` is never shown or parsed.
import { formatDiagnostic, formatLocation, formatValidationProblem } from "./diagnostics.js";
import { ERROR_MESSAGES, REASON_MESSAGES, SOCKET_ERROR_MESSAGES } from "./error-messages.js";
import { interpolate, t } from "./i18n.js";

/** @typedef {keyof typeof ERROR_MESSAGES} ErrorCode */
/** @typedef {{reason?: keyof typeof REASON_MESSAGES, [name: string]: unknown}} ErrorParams */

const MAX_LISTED_PROBLEMS = 5;
const MEBIBYTE = 2 ** 20;

export class ApiError extends Error {
  /**
   * @param {number} status The HTTP status, or 0 if there was no response.
   * @param {{code?: ErrorCode, params?: ErrorParams, problems?: Required<Http.Problem>[]}} body
   */
  constructor(status, { code = "UNEXPECTED_RESPONSE", params = {}, problems = [] }) {
    super(`HTTP status ${status}, code ${code}`);
    this.status = status;
    this.code = code;
    this.params = params;
    this.problems = problems;
  }
}

/**
 * Returns the text to display for `error`, in the current language.
 * @param {Error} error
 */
export function formatError(error) {
  if (!(error instanceof ApiError)) {
    console.error(error);
    return t("Something went wrong in this page. Reload it and try again.", "页面出错了，请刷新后重试。");
  }
  const { status, code, params, problems } = error;
  const message =
    (params.reason && REASON_MESSAGES[params.reason]) ?? ERROR_MESSAGES[code] ?? ERROR_MESSAGES.UNEXPECTED_RESPONSE;
  const limitMebibytes = Math.ceil(Number(params.limitBytes) / MEBIBYTE);
  const details = problems
    .slice(0, MAX_LISTED_PROBLEMS)
    .map((problem) =>
      code === "INVALID"
        ? formatValidationProblem(problem)
        : `${formatLocation(problem)}${t(": ", "：")}${formatDiagnostic(problem)}`,
    );
  return [interpolate(message, { ...params, status, limitMebibytes }), ...details].join("\n");
}

/** @param {{code: Socket.ErrorCode, params?: Record<string, unknown>}} error */
export const formatSocketError = ({ code, params = {} }) =>
  interpolate(SOCKET_ERROR_MESSAGES[code] ?? SOCKET_ERROR_MESSAGES.INTERNAL, params);

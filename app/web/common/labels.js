import { t } from "./i18n.js";

/** @satisfies {Record<string, Translation>} */
const LABELS = {
  zh: ["Chinese", "中文"],
  en: ["English", "英文"],
  exam: ["Exam", "考核"],
  practice: ["Practice", "练习"],
  button: ["Push to talk", "按键作答"],
  handsFree: ["Hands-free", "免按键"],
  junior: ["Junior", "初级"],
  middle: ["Middle", "中级"],
  senior: ["Senior", "高级"],
  CREATED: ["Not started", "未开始"],
  NOT_STARTED: ["Not started", "未开始"],
  OPENED: ["Opened, not begun", "已打开，未作答"],
  IN_PROGRESS: ["In progress", "进行中"],
  FINISHED: ["Finished", "已结束"],
  COVERED: ["Covered", "答到"],
  PARTIAL: ["Partly covered", "部分答到"],
  MISSED: ["Missed", "未答到"],
  WRONG: ["Wrong", "答错"],
  DISPUTED: ["Disputed", "学生有异议"],
  SERVER_FAILURE: ["Viva failed here", "系统故障"],
  JUDGE_FAILURE: ["Could not be marked", "未能评分"],
  NO_TRANSCRIPT: ["Speech not recognised", "语音未能识别"],
  LOW_CONFIDENCE: ["Unsure", "把握不大"],
};

/** @typedef {keyof typeof LABELS} LabelledValue */

/** @param {LabelledValue} value An enum value of the API. */
export const getLabel = (value) => t(LABELS[value][0], LABELS[value][1]);

/** @type {Record<Http.Verdict, Tone>} */
export const VERDICT_TONES = { COVERED: "good", PARTIAL: "fair", MISSED: "plain", WRONG: "bad" };
/** @type {Http.Verdict[]} */
export const VERDICTS = ["COVERED", "PARTIAL", "MISSED", "WRONG"];

/** @type {(score: number | null) => Tone} */
export const getScoreTone = (score) => (score === null ? "plain" : score >= 75 ? "good" : score >= 45 ? "fair" : "bad");

/** @param {{bankTitle?: string | null, bankId: string}} record */
export const getBankTitle = ({ bankTitle, bankId }) => bankTitle || bankId;

/** @param {{studentName?: string | null, studentId?: string | null}} record */
export const formatStudent = ({ studentName, studentId }) => [studentName, studentId].filter(Boolean).join(" · ");

import { Microphone } from "../client/viva.js";
import { Button, SelectField } from "../common/controls.js";
import { Notice } from "../common/feedback.js";
import { usePeriodicRender } from "../common/hooks.js";
import { h } from "../common/hyperscript.js";
import { t } from "../common/i18n.js";
import { useEffect, useState } from "../vendor/preact/hooks.js";

const DEVICE_STORAGE_KEY = "viva.microphone";
const METER_INTERVAL_MS = 60;

/** @type {Record<import("../client/microphone.js").MicrophoneFailure, Translation>} */
const FAILURE_MESSAGES = {
  insecure: [
    "Browsers allow the microphone only over HTTPS or on localhost. Ask whoever runs Viva for an https:// address, or type your answers.",
    "浏览器只允许 HTTPS 页面或 localhost 使用麦克风。请向管理员索取 https:// 地址，或改用打字作答。",
  ],
  denied: [
    "The microphone is blocked. Click the icon at the left of the address bar, allow the microphone and try again, or type your answers.",
    "麦克风权限被拒绝。请点击地址栏左侧的图标，允许使用麦克风后重试，或改用打字作答。",
  ],
  missing: [
    "No microphone was found. Plug one in and try again, or type your answers.",
    "没有找到麦克风。请连接后重试，或改用打字作答。",
  ],
  busy: [
    "The microphone would not start. Close other programs that use it and try again, or type your answers.",
    "麦克风无法启动。请关闭正在使用它的其他程序后重试，或改用打字作答。",
  ],
  lost: [
    "The microphone was disconnected. Reconnect it and try again, or go on by typing.",
    "麦克风已断开。请重新连接后重试，或打字继续作答。",
  ],
};

/** @param {Microphone} microphone */
export const openMicrophone = (microphone) => microphone.open(localStorage.getItem(DEVICE_STORAGE_KEY) ?? undefined);

/** @param {{microphone: Microphone}} props */
export function MicrophoneFailureNotice({ microphone }) {
  const { status } = microphone;
  if (status === "on" || status === "off") return null;
  const action =
    status !== "insecure" &&
    h(Button, { variant: "small", onClick: () => openMicrophone(microphone) }, t("Try again", "重试"));
  return h(Notice, { tone: "fair", action }, t(...FAILURE_MESSAGES[status]));
}

/**
 * An element whose `--fraction` follows the input level.
 * @param {WithChildren<{microphone: Microphone, className: string, label?: string}>} props
 */
export function LevelMeter({ microphone, className, label, children }) {
  usePeriodicRender(METER_INTERVAL_MS);
  const style = { "--fraction": microphone.level.toFixed(2) };
  return h("div", { class: className, style, role: label ? "img" : undefined, "aria-label": label }, children);
}

/**
 * The device selector and a level meter, or the reason why the microphone is unavailable.
 * @param {{microphone: Microphone}} props
 */
export function MicrophoneCheck({ microphone }) {
  const [devices, setDevices] = useState(/** @type {MediaDeviceInfo[]} */ ([]));
  useEffect(() => {
    const controller = new AbortController();
    const refreshDevices = () => Microphone.devices().then(setDevices);
    microphone.addEventListener("change", refreshDevices, { signal: controller.signal });
    navigator.mediaDevices?.addEventListener("devicechange", refreshDevices, { signal: controller.signal });
    if (microphone.status !== "off") refreshDevices();
    return () => controller.abort();
  }, [microphone]);
  if (microphone.status === "off") {
    return h(Notice, {}, t("Allow the microphone when the browser asks.", "浏览器询问时，请允许使用麦克风。"));
  }
  if (microphone.status !== "on") return h(MicrophoneFailureNotice, { microphone });
  return [
    h(SelectField, {
      label: t("Microphone", "麦克风"),
      options: devices.map(({ deviceId, label }) => /** @type {[string, string]} */ ([deviceId, label])),
      selected: microphone.deviceId,
      onSelect: (deviceId) => {
        localStorage.setItem(DEVICE_STORAGE_KEY, deviceId);
        openMicrophone(microphone);
      },
    }),
    h(
      ".stack.tight",
      h(LevelMeter, { microphone, className: "bar info level", label: t("Input level", "输入音量") }),
      h("small", t("Say something: the bar should move.", "说句话试试，音量条应当随之跳动。")),
    ),
  ];
}

import { configureAudioSession } from "./device.js";
import { Resampler } from "./resampler.js";

/** @typedef {"insecure" | "denied" | "missing" | "busy" | "lost"} MicrophoneFailure */
/** @typedef {"off" | "on" | MicrophoneFailure} MicrophoneStatus */

export const FRAME_MS = 100;
const INPUT_RATE = 16000;
const FRAME_SAMPLES = (INPUT_RATE * FRAME_MS) / 1000;
const DEVICE_LATENCY_S = 0.08;
const FLUSH_TIMEOUT_MS = 400;
const STALL_TIMEOUT_MS = 2000;
const CONSTRAINTS = { channelCount: 1, echoCancellation: true, noiseSuppression: true, autoGainControl: true };
/** @type {Record<string, MicrophoneFailure | undefined>} */
const FAILURES_BY_ERROR_NAME = { NotAllowedError: "denied", SecurityError: "denied", NotFoundError: "missing" };

/** Captures 16 kHz frames. Dispatches "change" when `status` changes, and "frame" with an Int16Array `detail`. */
export class Microphone extends EventTarget {
  /** @type {MicrophoneStatus} */
  status = "off";
  /** Input level from 0 to 1. */
  level = 0;
  /** @type {string | undefined} */
  deviceId;
  /** @type {MediaStream | undefined} */
  #stream;
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {{endTime: number, resolve: (value?: unknown) => void} | undefined} */
  #pendingFlush;
  #frame = new Int16Array(FRAME_SAMPLES);
  #sampleCount = 0;
  #lastInputAt = 0;

  static async devices() {
    const devices = (await navigator.mediaDevices?.enumerateDevices()) ?? [];
    return devices.filter((device) => device.kind === "audioinput" && device.deviceId);
  }

  /** Resolves to whether the device was opened; on failure `status` gives the cause. */
  async open(deviceId = this.deviceId) {
    this.#releaseDevice();
    if (!navigator.mediaDevices) return this.#setStatus("insecure");
    configureAudioSession(true);
    // The context uses the device's sample rate: Firefox cannot connect a microphone to a context at another rate.
    const context = (this.#context = new AudioContext());
    try {
      await context.audioWorklet.addModule(new URL("./capture.js", import.meta.url));
      const stream = await requestStream(deviceId);
      if (context === this.#context) return this.#startCapture(context, stream);
      stopStream(stream);
    } catch (error) {
      if (context === this.#context) this.close(FAILURES_BY_ERROR_NAME[/** @type {Error} */ (error).name] ?? "busy");
    }
    return false;
  }

  /** @param {MicrophoneStatus} status */
  close(status = "off") {
    this.#releaseDevice();
    configureAudioSession(false);
    this.#setStatus(status);
  }

  /** Some browsers keep a context created without a user gesture suspended until it is resumed from one. */
  resumeContext() {
    this.#context?.resume().catch(() => {}); // Rejects if the context has been closed since.
  }

  /** True if the browser has stopped delivering audio. Calling `open` again recovers. */
  get stalled() {
    return Boolean(this.#stream) && performance.now() - this.#lastInputAt > STALL_TIMEOUT_MS;
  }

  discardPartialFrame() {
    this.#sampleCount = 0;
  }

  /** Dispatches all audio captured up to now, including what is still in the device's buffer. */
  async flush() {
    if (this.#stream && this.#context) {
      const endTime = this.#context.currentTime + DEVICE_LATENCY_S;
      await new Promise((resolve) => {
        this.#pendingFlush = { endTime, resolve };
        setTimeout(resolve, FLUSH_TIMEOUT_MS);
      });
    }
    if (this.#sampleCount) this.#dispatchFrame();
  }

  /**
   * @param {AudioContext} context
   * @param {MediaStream} stream
   */
  #startCapture(context, stream) {
    const [track] = stream.getAudioTracks();
    const resampler = new Resampler(context.sampleRate, INPUT_RATE);
    const capture = new AudioWorkletNode(context, "viva-capture", {
      numberOfOutputs: 0,
      channelCount: 1,
      channelCountMode: "explicit",
    });
    capture.port.onmessage = ({ data }) =>
      context === this.#context && this.#appendSamples(resampler.processSamples(data.samples), data.time);
    context.createMediaStreamSource(stream).connect(capture);
    this.resumeContext();
    track.onended = () => this.close("lost");
    this.#stream = stream;
    this.#lastInputAt = performance.now();
    this.deviceId = track.getSettings().deviceId;
    return this.#setStatus("on");
  }

  /**
   * @param {Float32Array} samples
   * @param {number} contextTime
   */
  #appendSamples(samples, contextTime) {
    let energy = 0;
    for (const sample of samples) {
      energy += sample * sample;
      this.#frame[this.#sampleCount++] = Math.round(Math.max(-1, Math.min(1, sample)) * 32767);
      if (this.#sampleCount === FRAME_SAMPLES) this.#dispatchFrame();
    }
    const decibels = 10 * Math.log10(energy / samples.length);
    this.level = Math.max(0.85 * this.level, Math.min(1, (decibels + 60) / 50));
    this.#lastInputAt = performance.now();
    if (this.#pendingFlush && contextTime >= this.#pendingFlush.endTime) this.#pendingFlush.resolve();
  }

  #dispatchFrame() {
    const detail = this.#frame.slice(0, this.#sampleCount);
    this.#sampleCount = 0;
    this.dispatchEvent(new CustomEvent("frame", { detail }));
  }

  #releaseDevice() {
    if (this.#stream) stopStream(this.#stream);
    this.#context?.close();
    this.#stream = this.#context = this.#pendingFlush = undefined;
    this.level = 0;
  }

  /** @param {MicrophoneStatus} status */
  #setStatus(status) {
    this.status = status;
    this.dispatchEvent(new Event("change"));
    return status === "on";
  }
}

/**
 * Browsers may ignore a `deviceId` that is not `exact`. An unplugged `deviceId` selects the default device.
 * @param {string | undefined} deviceId
 */
async function requestStream(deviceId) {
  const isAvailable = (await Microphone.devices()).some((device) => device.deviceId === deviceId);
  const audio = isAvailable ? { ...CONSTRAINTS, deviceId: { exact: deviceId } } : CONSTRAINTS;
  return navigator.mediaDevices.getUserMedia({ audio });
}

/** @param {MediaStream} stream */
function stopStream(stream) {
  for (const track of stream.getTracks()) track.stop();
}

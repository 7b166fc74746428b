/** @import { Connection } from "./connection.js" */
/** @typedef {Int16Array<ArrayBuffer>} AudioFrame */
/** @typedef {"REPEAT_QUESTION" | "REQUEST_HINT" | "SKIP_QUESTION" | "TRY_AGAIN"} RequestType */

const FRAMES_PER_MESSAGE = 50;

/** An answer buffered until the server acknowledges it, so that it can be retransmitted on a new connection. */
export class PendingAnswer {
  /** @type {PromiseWithResolvers<boolean>} Resolves to whether the server stored the answer. */
  acknowledgement = Promise.withResolvers();
  /** @type {AudioFrame[]} */
  frames = [];
  /** True once no more input will be added. */
  isComplete = false;
  /** @type {string | undefined} Typed text, which the server appends to the transcript of `frames`. */
  text;
  /** @type {RequestType | undefined} Sent instead of AUDIO_COMMIT. */
  requestType;
  #sentFrameCount = 0;
  /** @type {"new" | "opening" | "open" | "sent"} Progress on the current connection. */
  #status = "new";

  /** @param {string | null} turnId */
  constructor(turnId) {
    this.turnId = turnId;
  }

  /**
   * Returns an answer that the server opened by voice activity detection; it already has `frames`.
   * @param {string} turnId
   * @param {AudioFrame[]} frames
   */
  static fromPreRoll(turnId, frames) {
    const answer = new PendingAnswer(turnId);
    answer.frames = frames;
    answer.#sentFrameCount = frames.length;
    answer.#status = "open";
    return answer;
  }

  /** True until ASR_READY arrives. */
  get isOpening() {
    return this.#status === "new" || this.#status === "opening";
  }

  /** True while the server accepts its audio. */
  get isOpen() {
    return this.#status === "open";
  }

  /** Call on ASR_READY. */
  markOpen() {
    if (this.#status === "opening") this.#status = "open";
  }

  /** Call on ANSWER_CLOSED. */
  markClosed() {
    this.isComplete = true;
    this.#status = "sent";
  }

  resetTransmission() {
    this.#status = "new";
    this.#sentFrameCount = 0;
  }

  /** @param {Connection} connection */
  sendPendingData(connection) {
    const { turnId, text } = this;
    if (this.#status === "new") {
      const isSpoken = !text || this.frames.length > 0;
      if (isSpoken) connection.sendMessage("READY_FOR_STUDENT_SPEECH", { turnId });
      this.#status = isSpoken ? "opening" : "open";
    }
    if (this.#status !== "open") return;
    while (this.#sentFrameCount < this.frames.length) {
      const batch = this.frames.slice(this.#sentFrameCount, this.#sentFrameCount + FRAMES_PER_MESSAGE);
      connection.sendFrame(concatenateFrames(batch));
      this.#sentFrameCount += batch.length;
    }
    if (!this.isComplete) return;
    if (text && !this.requestType) connection.sendMessage("TEXT_ANSWER", { turnId, text });
    else connection.sendMessage(this.requestType ?? "AUDIO_COMMIT", { turnId });
    this.#status = "sent";
  }
}

/** @param {AudioFrame[]} frames */
function concatenateFrames(frames) {
  const samples = new Int16Array(frames.reduce((length, frame) => length + frame.length, 0));
  frames.reduce((offset, frame) => (samples.set(frame, offset), offset + frame.length), 0);
  return samples;
}

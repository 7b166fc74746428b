import { Resampler } from "./resampler.js";

/** @typedef {{utteranceId: string, playedMs: number}} PlaybackPosition */
/** @typedef {{id: string, resampler: Resampler, sampleRate: number, isComplete: boolean, playedMs: number}} Utterance */
/** @typedef {{source: AudioBufferSourceNode, startTime: number, duration: number, endFrame: number}} Schedule */
/** @typedef {{utterance: Utterance, samples: Float32Array<ArrayBuffer>, schedule?: Schedule}} Chunk */

const OUTPUT_RATE = 24000;
const SCHEDULING_LEAD_S = 0.05;
const STALL_TIMEOUT_MS = 1500;
const OUTPUT_DRAIN_MS = 1000;

/**
 * Plays utterances in order without gaps: each is resampled as one stream, and each chunk starts at the sample frame
 * where the previous one ends. It uses no AudioWorklet, which is unavailable on plain HTTP.
 */
export class AudioPlayer {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {Utterance[]} Utterances not yet played to their end. */
  #utterances = [];
  /** @type {Chunk[]} */
  #chunks = [];
  /** @type {{time?: number, advancedAt: number}} */
  #clock = { time: 0, advancedAt: 0 };
  #isPaused = false;
  #onPlaybackEnd;

  /** @param {(position: PlaybackPosition) => void} onPlaybackEnd Called when an utterance has played to its end. */
  constructor(onPlaybackEnd) {
    this.#onPlaybackEnd = onPlaybackEnd;
  }

  /** Call from a user gesture. Calling it again replaces a context that the browser has suspended. */
  open(context = new AudioContext()) {
    this.#unscheduleChunks();
    this.#context?.close();
    this.#context = context;
    this.#clock.advancedAt = performance.now();
    this.#scheduleChunks(this.#chunks);
  }

  close() {
    this.cancelPlayback();
    // Rendered audio is still in the output buffer, which is long over Bluetooth.
    const context = this.#context;
    setTimeout(() => context?.close(), OUTPUT_DRAIN_MS);
    this.#context = undefined;
  }

  /** @param {string} id */
  startUtterance(id) {
    if (!this.#context) return;
    const { sampleRate } = this.#context;
    const resampler = new Resampler(OUTPUT_RATE, sampleRate);
    this.#utterances.push({ id, resampler, sampleRate, isComplete: false, playedMs: 0 });
  }

  /**
   * Appends `pcm` to the latest utterance, or drops it if that utterance was cancelled.
   * @param {ArrayBuffer} pcm
   */
  appendAudio(pcm) {
    const utterance = this.#incomingUtterance;
    if (!utterance) return;
    const integers = new Int16Array(pcm);
    const samples = new Float32Array(integers.length);
    for (let index = 0; index < samples.length; index++) samples[index] = integers[index] / 32768;
    this.#enqueueChunk(utterance, utterance.resampler.processSamples(samples));
  }

  /** Marks the latest utterance as fully received. */
  endUtterance() {
    const utterance = this.#incomingUtterance;
    if (!utterance) return;
    if (utterance.playedMs || this.#chunks.length) this.#enqueueChunk(utterance, utterance.resampler.flush());
    utterance.isComplete = true;
    this.#removePlayedUtterances();
  }

  pausePlayback() {
    this.#isPaused = this.#utterances.length > 0;
    this.#unscheduleChunks();
  }

  resumePlayback() {
    if (!this.#isPaused) return;
    this.#isPaused = false;
    this.#scheduleChunks(this.#chunks);
  }

  /** @param {string} [id] The utterance to cancel; all of them if omitted. */
  cancelPlayback(id) {
    /** @param {Utterance} utterance */
    const isKept = (utterance) => id !== undefined && utterance.id !== id;
    if (this.#utterances.length && this.#utterances.every(isKept)) return;
    this.#unscheduleChunks();
    this.#utterances = this.#utterances.filter(isKept);
    this.#chunks = this.#chunks.filter((chunk) => isKept(chunk.utterance));
    this.#isPaused &&= this.#utterances.length > 0;
    this.#scheduleChunks(this.#chunks);
  }

  /** The position in each unfinished utterance, in playback order. */
  get positions() {
    return this.#utterances.map((utterance) => {
      const chunks = this.#chunks.filter((chunk) => chunk.utterance === utterance);
      const playedMs = chunks.reduce((sum, chunk) => sum + this.#getPlayedMs(chunk), utterance.playedMs);
      return { utteranceId: utterance.id, playedMs: Math.round(playedMs) };
    });
  }

  get isPaused() {
    return this.#isPaused;
  }

  get isPlaying() {
    return this.#utterances.length > 0 && !this.#isPaused;
  }

  /** Returns true if audio is queued but `currentTime` does not advance, whatever the context's `state`. Poll it. */
  detectStall() {
    const time = this.#context?.currentTime;
    if (time !== this.#clock.time || this.#isPaused || !this.#chunks.length) {
      this.#clock = { time, advancedAt: performance.now() };
    }
    return performance.now() - this.#clock.advancedAt > STALL_TIMEOUT_MS;
  }

  get #incomingUtterance() {
    const utterance = this.#utterances.at(-1);
    return utterance?.isComplete ? undefined : utterance;
  }

  /**
   * @param {Utterance} utterance
   * @param {Chunk["samples"]} samples
   */
  #enqueueChunk(utterance, samples) {
    if (!samples.length) return;
    const chunk = { utterance, samples };
    this.#scheduleChunks([chunk], this.#chunks.at(-1)?.schedule?.endFrame);
    this.#chunks.push(chunk);
  }

  /** @param {Chunk[]} chunks */
  #scheduleChunks(chunks, startFrame = 0) {
    const context = this.#context;
    if (!context || this.#isPaused) return;
    const { currentTime, sampleRate } = context;
    const earliestFrame = Math.ceil((currentTime + SCHEDULING_LEAD_S) * sampleRate);
    let frame = startFrame > currentTime * sampleRate ? startFrame : earliestFrame;
    for (const chunk of chunks) {
      const buffer = new AudioBuffer({ length: chunk.samples.length, sampleRate: chunk.utterance.sampleRate });
      buffer.copyToChannel(chunk.samples, 0);
      const source = new AudioBufferSourceNode(context, { buffer });
      const startTime = frame / sampleRate;
      source.connect(context.destination);
      source.onended = () => {
        chunk.utterance.playedMs += 1000 * buffer.duration;
        this.#chunks.splice(this.#chunks.indexOf(chunk), 1);
        this.#removePlayedUtterances();
      };
      source.start(startTime);
      frame += Math.round(buffer.duration * sampleRate);
      chunk.schedule = { source, startTime, duration: buffer.duration, endFrame: frame };
    }
  }

  /** Stops output immediately and keeps the unplayed samples. */
  #unscheduleChunks() {
    for (const chunk of this.#chunks) {
      if (!chunk.schedule) continue;
      const playedMs = this.#getPlayedMs(chunk);
      chunk.utterance.playedMs += playedMs;
      chunk.samples = chunk.samples.subarray(Math.round((playedMs * chunk.utterance.sampleRate) / 1000));
      chunk.schedule.source.onended = null;
      chunk.schedule.source.stop();
      chunk.schedule = undefined;
    }
    this.#chunks = this.#chunks.filter((chunk) => chunk.samples.length);
    queueMicrotask(() => this.#removePlayedUtterances());
  }

  /** @param {Chunk} chunk */
  #getPlayedMs({ schedule }) {
    if (!schedule || !this.#context) return 0;
    return 1000 * Math.max(0, Math.min(this.#context.currentTime - schedule.startTime, schedule.duration));
  }

  #removePlayedUtterances() {
    while (this.#utterances[0]?.isComplete && this.#chunks[0]?.utterance !== this.#utterances[0]) {
      const [{ id, playedMs }] = this.#utterances.splice(0, 1);
      this.#onPlaybackEnd({ utteranceId: id, playedMs: Math.round(playedMs) });
    }
  }
}

const ZERO_CROSSINGS = 24;
const PASS_BAND = 0.92;

/** @type {(a: number, b: number) => number} */
const gcd = (a, b) => (b ? gcd(b, a % b) : a);
/** @param {number} x */
const sinc = (x) => (x ? Math.sin(Math.PI * x) / (Math.PI * x) : 1);
/** @param {number} x */
const blackman = (x) => 0.42 + 0.5 * Math.cos(Math.PI * x) + 0.08 * Math.cos(2 * Math.PI * x);

/** A streaming polyphase windowed-sinc resampler. The output is independent of the input's chunk boundaries. */
export class Resampler {
  #step;
  #phaseCount;
  #cutoff;
  #halfWidth;
  #history;
  /** @type {Float32Array[]} */
  #kernels = [];
  /** Offset of the next output sample in `#history`, in units of 1 / `#phaseCount` samples. */
  #position = 0;

  /**
   * @param {number} inputRate
   * @param {number} outputRate
   */
  constructor(inputRate, outputRate) {
    const divisor = gcd(inputRate, outputRate);
    this.#step = inputRate / divisor;
    this.#phaseCount = outputRate / divisor;
    this.#cutoff = PASS_BAND * Math.min(1, outputRate / inputRate);
    this.#halfWidth = Math.ceil(ZERO_CROSSINGS / this.#cutoff);
    this.#history = new Float32Array(this.#halfWidth - 1);
  }

  /** @param {Float32Array} samples */
  processSamples(samples) {
    const input = new Float32Array(this.#history.length + samples.length);
    input.set(this.#history);
    input.set(samples, this.#history.length);
    const tapCount = 2 * this.#halfWidth;
    const availablePhases = (input.length - tapCount + 1) * this.#phaseCount - this.#position;
    const output = new Float32Array(Math.max(0, Math.ceil(availablePhases / this.#step)));
    for (let index = 0; index < output.length; index++, this.#position += this.#step) {
      const offset = Math.floor(this.#position / this.#phaseCount);
      const kernel = this.#getKernel(this.#position % this.#phaseCount);
      let sum = 0;
      for (let tap = 0; tap < tapCount; tap++) sum += kernel[tap] * input[offset + tap];
      output[index] = sum;
    }
    this.#history = input.slice(Math.floor(this.#position / this.#phaseCount));
    this.#position %= this.#phaseCount;
    return output;
  }

  /** Returns the samples still in the filter's delay line. */
  flush() {
    return this.processSamples(new Float32Array(this.#halfWidth));
  }

  /** @param {number} phase */
  #getKernel(phase) {
    return (this.#kernels[phase] ??= Float32Array.from({ length: 2 * this.#halfWidth }, (_, tap) => {
      const distance = tap - this.#halfWidth + 1 - phase / this.#phaseCount;
      return this.#cutoff * sinc(this.#cutoff * distance) * blackman(distance / this.#halfWidth);
    }));
  }
}

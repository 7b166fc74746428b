// Runs on the audio rendering thread. It has no imports, so a bundler can copy it unchanged.
const BLOCK_SAMPLES = 1024;

class CaptureProcessor extends AudioWorkletProcessor {
  samples = new Float32Array(BLOCK_SAMPLES);
  sampleCount = 0;

  /** @param {Float32Array[][]} inputs */
  process([[channel]]) {
    if (!channel) return true;
    this.samples.set(channel, this.sampleCount);
    this.sampleCount += channel.length;
    if (this.sampleCount === BLOCK_SAMPLES) {
      this.port.postMessage({ samples: this.samples, time: currentTime });
      this.sampleCount = 0;
    }
    return true;
  }
}

registerProcessor("viva-capture", CaptureProcessor);

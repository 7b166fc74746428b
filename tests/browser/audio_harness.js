// Injected into every test page: a virtual microphone that tests play PCM into, and a monitor on the audio output.
(() => {
  const BLOCK_SAMPLES = 128;
  const AUDIBLE_AMPLITUDE = 0.005;
  const harness = (window.audioHarness = { audibleSeconds: 0, lastAudibleAt: 0, microphoneRate: 48000 });
  const NativeAudioContext = AudioContext;
  const nativeConnect = AudioNode.prototype.connect;
  let inputContext, microphoneInput;

  window.AudioContext = class extends NativeAudioContext {
    constructor(options) {
      super({ sampleRate: harness.deviceRate, ...options });
      harness.isSampleRateForced ||= Boolean(options?.sampleRate);
    }
  };

  harness.installMicrophone = () => {
    navigator.mediaDevices.getUserMedia = async () => {
      if (harness.errorName) throw new DOMException("", harness.errorName);
      inputContext ??= new NativeAudioContext({ sampleRate: harness.microphoneRate, latencyHint: "playback" });
      microphoneInput = inputContext.createMediaStreamDestination();
      const silence = new ConstantSourceNode(inputContext, { offset: 0 });
      silence.connect(microphoneInput);
      silence.start();
      return microphoneInput.stream;
    };
  };

  /** Plays base64 PCM into the microphone, and resolves when it ends. */
  harness.playInput = ([base64, sampleRate]) => {
    const integers = new Int16Array(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)).buffer);
    const buffer = new AudioBuffer({ length: integers.length, sampleRate });
    buffer.copyToChannel(
      Float32Array.from(integers, (sample) => sample / 32768),
      0,
    );
    const source = new AudioBufferSourceNode(inputContext, { buffer });
    source.connect(microphoneInput);
    source.start();
    return new Promise((resolve) => (source.onended = () => resolve()));
  };

  harness.unplugMicrophone = () => {
    harness.errorName = "NotFoundError";
    const [track] = microphoneInput.stream.getTracks();
    track.stop();
    track.dispatchEvent(new Event("ended"));
  };

  function createOutputMonitor(context) {
    const analyser = new AnalyserNode(context, { fftSize: 32768 });
    const samples = new Float32Array(analyser.fftSize);
    let sampledUntil = context.currentTime;
    harness.outputContext = context;
    harness.sampleOutput = () => {
      const now = context.currentTime;
      analyser.getFloatTimeDomainData(samples);
      const newSampleCount = Math.min(samples.length, Math.round((now - sampledUntil) * context.sampleRate));
      for (let end = samples.length - newSampleCount + BLOCK_SAMPLES; end <= samples.length; end += BLOCK_SAMPLES) {
        if (!samples.subarray(end - BLOCK_SAMPLES, end).some((sample) => Math.abs(sample) > AUDIBLE_AMPLITUDE))
          continue;
        harness.audibleSeconds += BLOCK_SAMPLES / context.sampleRate;
        harness.lastAudibleAt = now - (samples.length - end) / context.sampleRate;
      }
      sampledUntil = now;
      sessionStorage.audibleSeconds = harness.audibleSeconds;
    };
    if (harness.isEchoEnabled) {
      const echoSource = context.createMediaStreamDestination();
      analyser.connect(echoSource);
      inputContext
        .createMediaStreamSource(echoSource.stream)
        .connect(new DelayNode(inputContext, { delayTime: 0.15 }))
        .connect(new GainNode(inputContext, { gain: 10 ** (-15 / 20) }))
        .connect(microphoneInput);
    }
    return analyser;
  }

  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode && this.context instanceof NativeAudioContext) {
      nativeConnect.call(this, (this.context.outputMonitor ??= createOutputMonitor(this.context)));
    }
    return nativeConnect.call(this, target, ...rest);
  };
  setInterval(() => harness.sampleOutput?.(), 100);
})();

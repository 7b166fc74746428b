// Browser APIs that TypeScript's DOM library does not declare.

interface Navigator {
  /** The Audio Session API, implemented by Safari. */
  readonly audioSession?: { type: "auto" | "playback" | "play-and-record" };
}

// The AudioWorklet global scope, used by client/capture.js.
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare const currentTime: number;
declare function registerProcessor(name: string, processor: new () => AudioWorkletProcessor): void;

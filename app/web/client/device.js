/**
 * iOS mutes Web Audio under the silent switch unless the session type is set, and "playback" forbids capture.
 * @param {boolean} isCapturing
 */
export function configureAudioSession(isCapturing) {
  if (navigator.audioSession) navigator.audioSession.type = isCapturing ? "play-and-record" : "playback";
}

/** Keeps the screen on, since a locked phone suspends audio. Browsers release the lock whenever the tab is hidden. */
export class ScreenWakeLock {
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  #sentinel;

  acquire = () => {
    if (document.hidden) return;
    this.release();
    // The API is absent on plain HTTP, and the request is rejected in power-saving mode.
    this.#sentinel = navigator.wakeLock?.request("screen").catch(() => undefined);
    document.addEventListener("visibilitychange", this.acquire);
  };

  release() {
    document.removeEventListener("visibilitychange", this.acquire);
    this.#sentinel?.then((sentinel) => sentinel?.release());
    this.#sentinel = undefined;
  }
}

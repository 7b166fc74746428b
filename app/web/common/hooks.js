import { useCallback, useEffect, useLayoutEffect, useRef, useState } from "../vendor/preact/hooks.js";

/**
 * @template Data
 * @typedef {object} Resource
 * @property {Data} [data] The last result. It is kept while a newer one loads.
 * @property {Error} [error]
 * @property {() => Promise<void>} reload
 * @property {(data: Data) => void} setData
 */

/**
 * Returns `store.state`, and re-renders when it changes.
 * @template State
 * @param {{state: State, subscribe(listener: () => void): () => void}} store
 */
export function useStore(store) {
  const [, setSnapshot] = useState(store.state);
  useLayoutEffect(() => {
    setSnapshot(store.state);
    return store.subscribe(() => setSnapshot(store.state));
  }, [store]);
  return store.state;
}

/**
 * Calls `load` on mount and whenever its identity changes. Superseded results are discarded.
 * @template Data
 * @param {() => Promise<Data>} load
 * @param {Data} [initialData] If given, `load` is called only by `reload`.
 * @returns {Resource<Data>}
 */
export function useResource(load, initialData) {
  const [result, setResult] = useState(/** @type {{data?: Data, error?: Error}} */ ({ data: initialData }));
  const latestRequest = useRef(0);
  const reload = useCallback(async () => {
    const request = ++latestRequest.current;
    const update = await load().then(
      (data) => ({ data, error: undefined }),
      (error) => ({ error }),
    );
    if (request === latestRequest.current) setResult((previous) => ({ ...previous, ...update }));
  }, [load]);
  const setData = useCallback((/** @type {Data} */ data) => {
    latestRequest.current++;
    setResult({ data });
  }, []);
  useLayoutEffect(() => void (initialData ?? reload()), [initialData, reload]);
  return { ...result, reload, setData };
}

/**
 * Reloads `resource` `intervalMs` after each result, unless `intervalMs` is undefined.
 * @template Data
 * @param {Resource<Data>} resource
 * @param {number | undefined} intervalMs
 */
export function usePolling({ data, error, reload }, intervalMs) {
  useEffect(() => {
    if (intervalMs === undefined) return;
    const timer = setTimeout(reload, intervalMs);
    return () => clearTimeout(timer);
  }, [data, error, reload, intervalMs]);
}

/** Tracks an asynchronous action. `runAction` ignores calls made while one is in flight. */
export function useAction() {
  const [status, setStatus] = useState(/** @type {{isBusy?: boolean, error?: Error}} */ ({}));
  const isRunning = useRef(false);
  /** @param {() => unknown} action */
  const runAction = async (action) => {
    if (isRunning.current) return;
    isRunning.current = true;
    setStatus({ isBusy: true });
    try {
      await action();
      setStatus({});
    } catch (error) {
      setStatus({ error: /** @type {Error} */ (error) });
    }
    isRunning.current = false;
  };
  return { ...status, runAction };
}

/**
 * Re-renders the calling component every `intervalMs`.
 * @param {number} intervalMs
 */
export function usePeriodicRender(intervalMs) {
  const [, setTickCount] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTickCount((tickCount) => tickCount + 1), intervalMs);
    return () => clearInterval(timer);
  }, [intervalMs]);
}

/**
 * Registers the latest `listener` on `window` while the component is mounted.
 * @template {keyof WindowEventMap} Type
 * @param {Type} type
 * @param {(event: WindowEventMap[Type]) => void} listener
 */
export function useWindowEvent(type, listener) {
  const latestListener = useRef(listener);
  latestListener.current = listener;
  useLayoutEffect(() => {
    const controller = new AbortController();
    addEventListener(type, (event) => latestListener.current(event), { signal: controller.signal });
    return () => controller.abort();
  }, [type]);
}

import { hasStoredAnswer } from "../client/state.js";
import { useLayoutEffect, useRef, useState } from "../vendor/preact/hooks.js";

/**
 * Keeps the typed text and the partial transcript in sessionStorage, and restores them as the draft after a reload.
 * The server's copy in SESSION_READY lacks what was typed while offline, and does not survive a server restart.
 * Returns true while the current draft is a restored one.
 * @param {import("../client/viva.js").Interview} interview
 * @param {import("../client/state.js").InterviewState} state
 * @param {number} sessionId
 */
export function usePersistentDraft(interview, { turnId, draft, partial }, sessionId) {
  const [restoredTurnId, setRestoredTurnId] = useState(/** @type {string | null} */ (null));
  const isInitialized = useRef(false);
  useLayoutEffect(() => {
    if (turnId === null) return;
    const storageKey = `viva.unsent.${sessionId}`;
    if (!isInitialized.current) {
      isInitialized.current = true;
      const stored = JSON.parse(sessionStorage.getItem(storageKey) ?? "null");
      const isUnsent = stored?.turnId === turnId && !hasStoredAnswer(interview.state, turnId);
      const restoredText = isUnsent && stored.text.length > draft.length ? stored.text : draft;
      if (restoredText) setRestoredTurnId(turnId);
      if (restoredText !== draft) return interview.setDraft(restoredText);
    }
    sessionStorage.setItem(storageKey, JSON.stringify({ turnId, text: [draft, partial].filter(Boolean).join(" ") }));
  }, [interview, sessionId, turnId, draft, partial]);
  return Boolean(draft) && restoredTurnId === turnId;
}

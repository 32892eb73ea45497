// Brief messages, and copying to the clipboard.
import { find, findDialog } from "./dom.js";

const NOTICE_MILLISECONDS = 3000;
const copyDialog = findDialog("#copy-by-hand");
let noticeTimer = 0;

/** @param {string} text */
export function notify(text) {
  clearTimeout(noticeTimer);
  find("#notice").textContent = text;
  if (text) noticeTimer = setTimeout(() => notify(""), NOTICE_MILLISECONDS);
}

/**
 * Resolves to whether the text was copied. A page on a plain http site has no clipboard, so there
 * the text is shown, ready to be copied by hand.
 * @param {string} text
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const field = /** @type {HTMLTextAreaElement} */ (find("textarea", copyDialog));
    field.value = text;
    copyDialog.showModal();
    field.select();
    return false;
  }
}

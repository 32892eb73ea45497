// Asks before anything that costs a pupil points, since a finger may have slipped.
import { find, findDialog, ignoreSecondTap } from "./dom.js";

const confirmDialog = findDialog("#confirm");

/**
 * @param {string} question
 * @param {string} agreement The words on the button that goes ahead.
 * @param {() => void} action
 */
export function confirmFirst(question, agreement, action) {
  find("#cost").textContent = question;
  find("#agree").textContent = agreement;
  find("#agree").onclick = () => {
    confirmDialog.close();
    action();
    ignoreSecondTap();
  };
  confirmDialog.showModal();
  ignoreSecondTap();
}

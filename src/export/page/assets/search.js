// Whether a game fits the words of a search.

/** Words that only stand between two players. */
const FILLERS = ["vs", "vs.", "v", "v.", "versus", "against"];
const RESULTS = ["1-0", "0-1", "1/2-1/2", "1/2"];

/**
 * Text as the search compares it: without case, accents or apostrophes, and with one kind of dash.
 * @param {string} text
 */
export function folded(text) {
  const plain = text.normalize("NFD").replace(/[\p{M}'’‘`´ʼ]/gu, "");
  return plain.replace(/[\p{Pd}−]/gu, "-").replaceAll("½", "1/2").toLowerCase();
}

/**
 * @param {string} typed
 * @returns {(game: { words: string, result: string }) => boolean} It takes folded text.
 */
export function searchFor(typed) {
  const terms = folded(typed).split(/[\s,]+/);
  const wantedResult = terms.find(term => RESULTS.includes(term)) ?? "";
  const wanted = terms.filter(term => term !== wantedResult && !FILLERS.includes(term)).flatMap(term => term.split("-"));
  return ({ words, result }) => result.startsWith(wantedResult) && wanted.every(word => words.includes(word));
}

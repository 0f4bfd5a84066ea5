// Says how many of a report's decks were refitted to the limit on a lane.

import { make } from "../dom.js";
import { counted, formatInteger, localize } from "./text.js";

/** @typedef {import("./types.js").Stamp} Stamp */

/**
 * @param {Stamp} stamp
 * @param {string} english Who refitted the decks, as it follows "the".
 * @param {string} korean Where they were refitted, with a space at the end, or nothing.
 */
function refitNotice({ refits }, english, korean) {
  if (!refits) return [];
  const [decks, shortened] = [formatInteger(refits.decks), formatInteger(refits.shortened)];
  const done = localize(`${english} refitted ${counted(refits.decks, "deck")} to the limit on a lane`,
    `${korean}레인 인원 제한에 맞춰 덱 ${decks}개를 다시 배치했습니다.`);
  if (refits.shortened === 0) return [make("p", "refits", localize(`The ${done}.`, done))];
  return [make("p", "refits biased", localize(
    `Warning: the ${done}; ${shortened} of them had more units than the lanes hold and lost the last ones, ` +
      "so the figures are biased.",
    `경고: ${done} 그중 ${shortened}개는 레인에 다 들어가지 않아 맨 뒤의 기물을 뺐으므로, 수치가 편향되어 있습니다.`))];
}

/**
 * Returns the notices for the top of any report's page. Only an experiment's two stamps count different decks.
 * @param {string} type
 * @param {{stamp?: Stamp, before: Stamp, after: Stamp}} report
 */
export function refitNotices(type, { stamp, before, after }) {
  if (type !== "ExperimentReport") return refitNotice(stamp || after, "report", "");
  return [...refitNotice(before, "unchanged arm", "변경 전의 "), ...refitNotice(after, "changed arm", "변경 후의 ")];
}

// The page's two languages, and how it writes figures.

/**
 * @param {string} english
 * @param {string} korean
 */
export function say(english, korean) {
  return document.documentElement.lang === "ko" ? korean : english;
}

/** @type {Record<string, string>} */
const KOREAN_TERMS = {
  unit: "기물", equipment: "장비", artifact: "아티팩트", synergy: "시너지", order: "명령", rule: "규칙", archetype: "유형",
  area: "광역", speed: "속도", tank: "탱커", dealer: "딜러", support: "서포터", mixed: "혼합",
  too_strong: "너무 강함", too_weak: "너무 약함", in_line: "적정", unclear: "불확실", thin: "표본 부족",
  no_peers: "동급 없음", unused: "미사용", balanced: "균형", ruling: "메타 지배", no_ruler: "지배 없음", moved: "변화",
  seldom_fires: "드문 발동", leader: "선공",
  true_damage: "고정 피해", max_hp_damage: "%HP 피해", pierce: "관통", assassin: "암살", thorns: "반사", slow: "둔화",
  freeze: "빙결", interval_floor: "공격 간격 하한",
  pass: "통과", stop: "중단", inconclusive: "판단 보류", none: "기준 없음", met: "충족", not_met: "미충족",
  win_time: "승리까지의 시간", draw_rate: "무승부 비율", time_out_rate: "시간 초과 비율", leader_score: "선공 승률",
};

/**
 * A word of the JSON, such as a verdict or an archetype.
 * @param {string} word
 */
export const term = (word) => say(word.replace(/_/g, " "), KOREAN_TERMS[word] || word);

/** @param {import("./types.js").EntryName} entry */
export const nameOf = (entry) => say(entry.name, entry.name_ko) || entry.id;

/** @param {number | string} count */
export const grouped = (count) => Number(count).toLocaleString("en-US");

/** @param {number} fraction */
export const share = (fraction) => `${(100 * fraction).toFixed(1)}%`;

/**
 * A difference of scores or shares.
 * @param {number} difference
 */
export function points(difference) {
  const size = Math.abs(100 * difference).toFixed(1);
  if (size === "0.0") return size;
  return (difference > 0 ? "+" : "−") + size;
}

/** @param {number} milliseconds */
export const seconds = (milliseconds) => (milliseconds / 1000).toFixed(2) + say(" s", "초");

/** @param {import("./types.js").Stamp} stamp */
export function stampWords({ catalog_version, inputs_digest, seed }) {
  return say(`Catalog ${catalog_version} · inputs ${inputs_digest} · seed ${seed}`,
    `카탈로그 ${catalog_version} · 입력 ${inputs_digest} · 시드 ${seed}`);
}

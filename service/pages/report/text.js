// Chooses between English and Korean text, and formats numbers.

/**
 * @param {string} english
 * @param {string} korean
 */
export function localize(english, korean) {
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
  run_days: "생존 일수", last_day_rate: "마지막 날 도달률", pve_win_rate: "PvE 승률", gold_per_day: "하루당 골드",
  perk: "퍽", monster: "몬스터", option: "이벤트 선택지", bot: "봇", random: "무작위", greedy: "탐욕", search: "탐색",
  bronze_tier: "브론즈", silver_tier: "실버", gold_tier: "골드", diamond_tier: "다이아몬드", legendary_tier: "전설",
  boss: "보스", legendary: "전설 아이템", level: "레벨", start: "시작", shop: "상점", event: "이벤트", quest: "퀘스트",
  perk_tier_1: "1티어 퍽", perk_tier_2: "2티어 퍽", perk_tier_3: "3티어 퍽", perk_tier_4: "4티어 퍽",
  take_hp: "최대 HP", take_regeneration: "재생", take_experience: "경험치", upgrade: "장비 강화",
  rest_for_life: "휴식: 라이프", rest_for_battle: "휴식: 전투 강화", casual: "라이트", regular: "보통", devoted: "헤비",
};

/**
 * Translates a keyword of the report's JSON, such as a verdict or an archetype, into the page's language.
 * @param {string} word
 */
export const term = (word) => localize(word.replace(/_/g, " "), KOREAN_TERMS[word] || word);

/** @param {import("./types.js").EntryName} entry */
export const nameOf = (entry) => localize(entry.name, entry.name_ko) || entry.id;

/** @param {number | string} count */
export const formatInteger = (count) => Number(count).toLocaleString("en-US");

/** @param {number} fraction */
export const share = (fraction) => `${(100 * fraction).toFixed(1)}%`;

/**
 * Formats a difference of scores or shares as signed percentage points.
 * @param {number} difference
 */
export function points(difference) {
  const size = Math.abs(100 * difference).toFixed(1);
  if (size === "0.0") return size;
  return (difference > 0 ? "+" : "−") + size;
}

/** @param {number} milliseconds */
export const seconds = (milliseconds) => (milliseconds / 1000).toFixed(2) + localize(" s", "초");

/** @param {import("./types.js").Stamp} stamp */
export function stampText({ catalog_version, economy_version, inputs_digest, seed }) {
  const parts = [[localize("Catalog", "카탈로그"), catalog_version], [localize("economy", "경제"), economy_version],
    [localize("inputs", "입력"), inputs_digest], [localize("seed", "시드"), seed]];
  return parts.filter(([, value]) => value).map((part) => part.join(" ")).join(" · ");
}

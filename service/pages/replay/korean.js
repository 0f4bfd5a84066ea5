// Korean for what a catalog cannot name in Korean, and the choice of a particle after a name.

/** @type {Map<string, string>} These are the statuses of the built-in catalog. */
const STATUS_NAMES = new Map(Object.entries({
  beast_form: "야수화", bleed: "출혈", decay: "부패", endurance: "장기전", exposed: "취약", first_strike: "선공",
  haste: "가속", inspired: "고무", judgement: "심판", last_stand: "불굴", marksman: "명사수", poison: "독", rage: "분노",
  regeneration: "재생", sapped: "무기력", slowed: "둔화", vengeance: "복수", weakened: "약화",
}));

/** @type {Record<string, string>} */
const ACTION_NAMES = {
  ACTION_DAMAGE: "공격", ACTION_HEAL: "회복", ACTION_SHIELD: "보호막", ACTION_SUMMON: "소환", ACTION_FREEZE: "빙결",
  ACTION_STOP_TIME: "시간 정지", ACTION_PULL: "끌어오기", ACTION_MIMIC: "모방", ACTION_TICK: "지속 효과 촉진",
  ACTION_STRIP_SHIELDS: "보호막 제거", ACTION_DISPEL: "해제", ACTION_WARD: "결계", ACTION_DELAY_SKILLS: "봉인",
  ACTION_MOVE: "이동", ACTION_GIVE_ENERGY: "에너지 충전", ACTION_DRAIN_ENERGY: "에너지 감소",
  ACTION_STEAL_ENERGY: "에너지 강탈", ACTION_FREE_CAST: "무료 시전", ACTION_EXECUTE: "처형",
};

/** @type {Record<string, string>} */
const STAT_NAMES = {
  hp: "최대 HP", hp_pct: "최대 HP", attack: "공격력", attack_pct: "공격력", interval_ms: "공격 간격",
  interval_pct: "공격 간격", defense: "방어력", cooldown_pct: "쿨다운", lifesteal_pct: "흡혈", thorns_pct: "반사",
  dodge_pct: "회피 확률", cleave_pct: "휩쓸기", energy_per_second: "에너지 획득량", energy_per_attack: "에너지 획득량",
  energy_per_hit: "에너지 획득량", energy_cost: "에너지 비용", energy_cost_pct: "에너지 비용",
};

/**
 * Names each status. One that is not built in is named for what it does, with a number if that name is taken.
 * @param {import("./types.js").Status[]} statuses
 * @returns {Map<string, string>} The key is the status's id.
 */
export function koreanStatusNames(statuses) {
  const names = new Map(STATUS_NAMES);
  /** @type {Map<string, number>} */
  const uses = new Map();
  for (const status of statuses.filter(({ id }) => !names.has(id))) {
    const name = statusEffect(status);
    const use = (uses.get(name) || 0) + 1;
    uses.set(name, use);
    names.set(status.id, use > 1 ? `${name} ${use}` : name);
  }
  return names;
}

/** @param {import("./types.js").Status} status */
function statusEffect({ tick, modifiers = {} }) {
  if (tick) return tick.heal > 0 ? "지속 회복" : "지속 피해";
  return modifiersEffect(modifiers) || "특수 상태";
}

/**
 * Says what the modifiers do, as in "공격력 증가", or returns "" if there are no words for any of them.
 * @param {Record<string, number>} modifiers
 */
function modifiersEffect(modifiers) {
  if (modifiers.taunt > 0) return "도발";
  const stat = Object.keys(STAT_NAMES).find((field) => modifiers[field]);
  return stat ? `${STAT_NAMES[stat]} ${modifiers[stat] > 0 ? "증가" : "감소"}` : "";
}

/**
 * Names a unit's own ability for its first effect, as in "소환 스킬", and an aura for its modifiers.
 * @param {import("./types.js").Ability | undefined} ability
 * @param {(id: string) => string} statusName
 */
export function koreanAbilityName(ability, statusName) {
  if (ability && ability.aura) return modifiersEffect(ability.passive || {}) || "고유 능력";
  const effect = ability && ability.effects[0];
  if (!effect) return "고유 능력";
  return `${effect.action === "ACTION_STATUS" ? statusName(effect.status) : ACTION_NAMES[effect.action]} 스킬`;
}

/**
 * Returns the form of a particle that follows `name`.
 * @param {string} name
 * @param {string} forms This is the form after a consonant and that after a vowel, as in "이/가".
 */
export function particleAfter(name, forms) {
  return forms.split("/")[endsInConsonant(name) ? 0 : 1];
}

/** @param {string} name */
function endsInConsonant(name) {
  const spoken = name.normalize("NFC").replace(/[^가-힣a-z\d%]/gi, "");
  // Hangul's syllables come in runs of 28, of which the first has no final consonant.
  if (/[가-힣]$/.test(spoken)) return (spoken.charCodeAt(spoken.length - 1) - 0xac00) % 28 !== 0;
  // Digits and English words go by their usual Korean reading.
  return /([013678lmn]|ng|le|[mn]e|ck|(^|[^aeiou])[aeiou][bkpt])$/i.test(spoken);
}

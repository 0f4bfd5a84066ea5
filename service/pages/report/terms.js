// The words for the keywords of the reports' JSON.

/** A keyword that is not listed here reads as itself, with spaces for its underscores. */
export const ENGLISH_TERMS = new Map(Object.entries({
  zayin: "ZAYIN", teth: "TETH", he: "HE", waw: "WAW", aleph: "ALEPH", pve: "PvE", pvp: "PvP",
  time_outs: "time-outs", time_out_rate: "time-out rate", pve_win_rate: "PvE win rate", take_hp: "take HP",
  max_hp_damage: "max-HP damage", OUTCOME_A_WINS: "A wins", OUTCOME_B_WINS: "B wins", OUTCOME_DRAW: "draw",
  multi_lane_share: "top decks in several lanes", mean_lanes: "lanes of a top deck",
  bronze_tier: "bronze", silver_tier: "silver", gold_tier: "gold", diamond_tier: "diamond", legendary_tier: "legendary",
}));

export const KOREAN_TERMS = new Map(Object.entries({
  // Kinds and scales.
  unit: "기물", equipment: "장비", artifact: "아티팩트", synergy: "시너지", order: "명령", rule: "규칙", archetype: "유형",
  perk: "퍽", monster: "몬스터", option: "이벤트 선택지", bot: "봇",
  weapon: "무기", armor: "방어구", accessory: "장신구", passive_perk: "패시브 퍽", timer_perk: "타이머 퍽",
  // Ranks.
  zayin: "자인", teth: "테스", he: "헤", waw: "바브", aleph: "알레프",
  common: "일반", rare: "희귀", epic: "영웅", legendary: "전설",
  tier_1: "1티어", tier_2: "2티어", tier_3: "3티어", tier_4: "4티어",
  // Archetypes and bots.
  area: "광역", speed: "속도", tank: "탱커", dealer: "딜러", support: "서포터", mixed: "혼합",
  random: "무작위", greedy: "탐욕", search: "탐색",
  // Verdicts, and the kinds of finding.
  too_strong: "너무 강함", too_weak: "너무 약함", useless: "무의미", in_line: "적정", unclear: "불확실", thin: "표본 부족",
  no_peers: "동급 없음", unused: "미사용", more: "그 밖에", balanced: "균형", pair: "조합", ruling: "메타 지배",
  no_ruler: "지배 없음", unbeaten: "무패", moved: "변화", time_outs: "시간 초과", seldom_fires: "드문 발동", leader: "선공",
  mismatch: "결과 불일치", significant: "확인됨", unproven: "미확인",
  OUTCOME_A_WINS: "A 승리", OUTCOME_B_WINS: "B 승리", OUTCOME_DRAW: "무승부",
  // Exploits.
  exploits: "악용 덱", new: "신규", strength: "강함", combination: "조합", endless_freeze: "무한 빙결",
  never_attacks: "공격 봉쇄", unkillable: "불사", over_at_once: "즉시 종료", stat_at_cap: "능력치 상한",
  stacked_copies: "중첩", all_in_front: "전원 전방",
  // Counters.
  true_damage: "고정 피해", max_hp_damage: "%HP 피해", pierce: "관통", assassin: "암살", thorns: "반사", slow: "둔화",
  freeze: "빙결", interval_floor: "공격 간격 하한",
  // Experiments.
  pass: "통과", stop: "중단", inconclusive: "판단 보류", none: "기준 없음", met: "충족", not_met: "미충족", excused: "판정 제외",
  win_time: "승리까지의 시간", draw_rate: "무승부 비율", time_out_rate: "시간 초과 비율", leader_score: "선공 승률",
  median_time: "전투 시간 중앙값", score: "승률", top_deck_share: "상위 덱 점유율", trial_score: "시험 덱 승률", win_rate: "승률",
  value_over_par: "기준 대비 가치", par_distance: "기준과의 거리", archetype_score: "유형 승률", firing_rate: "발동률",
  best_archetype_score: "최고 유형 승률", boss_win_rate: "보스 승률", tier_win_rate: "등급별 승률", tier: "등급",
  value_over_replacement: "동급 대비 가치", removal_value: "제거 가치",
  run_days: "생존 일수", last_day_rate: "마지막 날 도달률", pve_win_rate: "PvE 승률", gold_per_day: "하루당 골드",
  multi_lane_share: "여러 레인을 쓰는 상위 덱", mean_lanes: "상위 덱의 평균 레인 수",
  // Balancing.
  impossible: "달성 불가", narrowly_met: "가까스로 충족", status: "상태", terrain: "지형",
  // Runs.
  bronze_tier: "브론즈", silver_tier: "실버", gold_tier: "골드", diamond_tier: "다이아몬드", legendary_tier: "전설",
  boss: "보스", legendary_item: "전설 아이템", level: "레벨", start: "시작", shop: "상점", event: "이벤트", quest: "퀘스트",
  pve: "PvE", pvp: "PvP",
  perk_tier_1: "1티어 퍽", perk_tier_2: "2티어 퍽", perk_tier_3: "3티어 퍽", perk_tier_4: "4티어 퍽",
  take_hp: "최대 HP", take_regeneration: "재생", take_experience: "경험치", upgrade: "장비 강화",
  rest_for_life: "휴식: 라이프", rest_for_battle: "휴식: 전투 강화", casual: "라이트", regular: "보통", devoted: "헤비",
}));

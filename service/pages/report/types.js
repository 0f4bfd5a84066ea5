// The types of the parts of the reports that the pages read. The protos of the same names say what each field means.

/**
 * @typedef {{value: number, low?: number, high?: number, count: number, thin: boolean}} Estimate
 * @typedef {{kind: string, id: string, name: string, name_ko: string}} EntryName
 * @typedef {{rules_version: number, catalog_version: string, inputs_digest: string, seed: string,
 *   economy_version: string}} Stamp
 * @typedef {{decks: number, sampled: boolean, skipped: number, skipped_lines: string[]}} LadderSummary
 * @typedef {{title: string, subtitle: string, sections: HTMLElement[], footer: string}} Page
 *
 * @typedef {{entry: EntryName, holders: number, usage: number, win_rate?: Estimate, mean_duration_ms?: number,
 *   removal_value?: Estimate, value_over_replacement?: Estimate, peers: string[], verdict: string}} EntryStats
 * @typedef {{id: string, decks: number, share: number, score?: Estimate}} ArchetypeStats
 * @typedef {{mechanic: string, meant_for: string, entry: EntryName, gain?: Estimate,
 *   gain_over_replacement?: Estimate}} CounterStats
 * @typedef {{entry: EntryName, ability: string, every_ms: number, battles: number, share: number,
 *   thin: boolean}} AbilityFiring
 * @typedef {{deck: number, line: string, nash_weight: number, score_against_mixture: number,
 *   counters: {deck: number, line: string, score: number}[]}} TopDeck
 * @typedef {{first_day: number, last_day: number, decks: number, median_duration_ms: number, draw_rate?: Estimate,
 *   archetypes: ArchetypeStats[], entries: EntryStats[], top_decks: TopDeck[]}} BandReport
 * @typedef {{name: string, day: number, archetype: string, battles: string, score: number,
 *   weighted_score: number}} DeckStats
 * @typedef {{entry: EntryName, change?: Estimate, moved: boolean, usage_change: number, previous_verdict: string,
 *   verdict: string}} EntryMove
 * @typedef {{previous: Stamp, entries: EntryMove[], previous_ruler: string, previous_median_duration_ms: number,
 *   archetypes: {id: string, share_change: number, score_change?: Estimate}[]}} Movement
 * @typedef {{
 *   stamp: Stamp, ladder: LadderSummary, entries: EntryStats[], archetypes: ArchetypeStats[], bands: BandReport[],
 *   decks: DeckStats[], movement?: Movement,
 *   budget: {budget: string, base_battles: string, paired_battles: string, follow_up_battles: string,
 *     all_pairs: boolean, opponents: number, paired_opponents: number},
 *   findings: {kind: string, text: string, text_ko: string,
 *     evidence: {label: string, label_ko: string, file: string}[]}[],
 *   archetype_matchups: {archetype: string, opponent: string, score: Estimate}[],
 *   ruling: {archetype: string, rules: boolean, counters: CounterStats[]},
 *   health: {median_duration_ms: number, draw_rate: Estimate, time_out_rate: Estimate, leader_score: Estimate,
 *     bin_ms: number, durations: string[], abilities: AbilityFiring[]},
 * }} MetaReport
 *
 * @typedef {{metric: string, of?: EntryName, before: Estimate, after: Estimate, change: Estimate,
 *   significant: boolean}} Comparison
 * @typedef {{
 *   before: Stamp, after: Stamp, ladder?: LadderSummary, battles: string, changed_battles: string, verdict: string,
 *   overall: Comparison[], scores: Comparison[], top_deck_shares: Comparison[], changes: string[], runs: number,
 *   criteria: {text: string, status: string, found?: Estimate, of?: EntryName, metric: string}[],
 *   decks: {name: string, line: string, before: number, after: number}[],
 * }} ExperimentReport
 *
 * @typedef {{
 *   stamp: Stamp, runs: number, run_days: string, stand_in_share: number,
 *   bots: {bot: string, runs: number, days: Estimate, pvp_score: Estimate, survival: number[],
 *     reached_last_day: number, with_tier_4: number}[],
 *   days: {day: number, gold_in: number, gold_out: number, gold_held: number, level: number}[],
 *   gold: {source: string, gold_in: number, gold_out: number}[],
 *   pve: {tier: string, boss: boolean, day: number, fought: number, win_rate: number, tried: number,
 *     tried_win_rate: number}[],
 *   arrivals: {what: string, share: number, median_day: number}[],
 *   picks: {entry: EntryName, offered: string, rate: number, score_after?: number}[],
 *   accounts: {schedule: string, sessions_per_day: number, runs: number, gold: number, gems: number,
 *     gems_spent: number, stages_cleared: number}[],
 * }} RunsReport
 */

export {};

// The types of the parts of the reports that the pages read. The protos of the same names say what each field means.

/**
 * @typedef {{value: number, low?: number, high?: number, count: number, thin: boolean}} Estimate
 * @typedef {{kind: string, id: string, name: string, name_ko: string}} EntryName
 * @typedef {{rules_version: number, catalog_version: string, inputs_digest: string, seed: string,
 *   economy_version: string, refits?: {decks: number, shortened: number}}} Stamp
 * @typedef {{decks: number, sampled: boolean, skipped: number, skipped_lines: string[], ignored_columns: string[],
 *   excluded: number, players: number, decks_without_player: number}} LadderSummary
 *
 * A page's `sections` draws them anew, with the settings in the address. Its `view` returns what to show instead of
 * them at a place, if anything. `searchable` holds the entries that the search box finds.
 * @typedef {{title: string, parts: HTMLElement[]}} View
 * @typedef {{title: string, subtitle: string, sections: () => HTMLElement[], footer: string,
 *   view?: (place: string) => View | undefined, searchable?: EntryStats[]}} Page
 *
 * @typedef {{entry: EntryName, holders: number, players: number, usage: number, win_rate?: Estimate,
 *   mean_duration_ms?: number, removal_value?: Estimate, value_over_replacement?: Estimate, value_over_par?: Estimate,
 *   verdict: string, scale: string, rank: string, strength?: number, par?: number, near_par: string[],
 *   par_sway: number, decisive_share?: number, fits: {other: EntryName, removal_value: Estimate}[],
 *   real_pick_rate?: number, real_win_rate?: Estimate}} EntryStats
 * @typedef {{first: EntryName, second: EntryName, extra_value?: Estimate, significant: boolean}} PairStats
 * @typedef {{kind: string, text: string, text_ko: string, entries: EntryName[],
 *   evidence: {label: string, label_ko: string, file: string}[]}} Finding
 * @typedef {{id: string, decks: number, share: number, score?: Estimate}} ArchetypeStats
 * @typedef {{mechanic: string, meant_for: string, entry: EntryName, gain?: Estimate,
 *   gain_over_replacement?: Estimate}} CounterStats
 * @typedef {{entry: EntryName, ability: string, label: string, label_ko: string, share: number,
 *   thin: boolean}} AbilityFiring
 * @typedef {{deck: number, line: string, nash_weight: number, score_against_mixture: number, unbeaten: boolean,
 *   counters: {deck: number, line: string, score: number}[]}} TopDeck
 * @typedef {{first_day: number, last_day: number, decks: number, median_duration_ms: number, draw_rate?: Estimate,
 *   archetypes: ArchetypeStats[], entries: EntryStats[], top_decks: TopDeck[]}} BandReport
 * @typedef {{name: string, day: number, archetype: string, battles: string, score?: number,
 *   weighted_score?: number}} DeckStats
 * @typedef {{entry: EntryName, change?: Estimate, par_change?: Estimate, moved: boolean, usage_change: number,
 *   previous_verdict: string, verdict: string}} EntryMove
 * @typedef {{changes: string[], changes_ko: string[], unlisted: number, entries: string[]}} Patch
 * @typedef {{previous: Stamp, entries: EntryMove[], previous_ruler: string, previous_median_duration_ms: number,
 *   archetypes: {id: string, share_change: number, score_change?: Estimate}[], previous_date: string,
 *   patch?: Patch}} Movement
 * @typedef {{report: number, value_over_par?: number, low?: number, high?: number, value_over_replacement?: number,
 *   win_rate?: number, usage: number, verdict: string}} HistoryPoint
 * @typedef {{reports: {date: string, folder: string, patch?: Patch}[],
 *   entries: {entry: EntryName, points: HistoryPoint[]}[]}} History
 * @typedef {{matches: string, skipped: string, skipped_lines: string[], ignored_columns: string[],
 *   other_catalog: string, mismatched: string, mismatches: {place: string, logged: string, replayed: string,
 *   seed: string, line_a: string, line_b: string}[]}} MatchLogSummary
 * @typedef {{
 *   stamp: Stamp, ladder: LadderSummary, entries: EntryStats[], archetypes: ArchetypeStats[], bands: BandReport[],
 *   decks: DeckStats[], movement?: Movement, findings: Finding[], pairs: PairStats[], date: string,
 *   history?: History, matches?: MatchLogSummary, exploits?: ExploitsReport,
 *   budget: {budget: string, base_battles: string, paired_battles: string, follow_up_battles: string,
 *     all_pairs: boolean, opponents: number, paired_opponents: number},
 *   archetype_matchups: {archetype: string, opponent: string, score: Estimate}[],
 *   ruling: {archetype: string, rules: boolean, counters: CounterStats[], paired_score?: Estimate,
 *     style_value?: Estimate, cause: string},
 *   health: {median_duration_ms: number, draw_rate: Estimate, time_out_rate: Estimate, leader_score: Estimate,
 *     bin_ms: number, durations: string[], abilities: AbilityFiring[]},
 * }} MetaReport
 *
 * @typedef {{
 *   stamp: Stamp, day: number, battles: string, unseen_opponents: number,
 *   allowance: {level: number, board_places: number, artifact_slots: number, skill_points: number, worth: string},
 *   decks: {line: string, cut_line: string, goal: string, text: string, text_ko: string, is_new: boolean,
 *     score?: Estimate, cut_score?: Estimate, core: (EntryName & {copies: number, level: number})[],
 *     patterns: {kind: string, text: string, text_ko: string}[], replay: {file: string}}[],
 * }} ExploitsReport
 *
 * @typedef {{metric: string, of?: EntryName, before: Estimate, after: Estimate, change: Estimate,
 *   significant: boolean}} Comparison
 * @typedef {{metric: string, of?: EntryName, worst?: EntryName, ability: string, first_day: number, last_day: number,
 *   before?: Estimate, after: Estimate, change?: Estimate}} AskedComparison
 * @typedef {{entry: EntryName, automatic: boolean, decks: number, replaced: EntryName[]}} TriedEntry
 * @typedef {{text: string, status: string, found?: Estimate, of?: EntryName, metric: string, already_fails: boolean,
 *   excused: boolean, entries: number, too_rare: number, ability: string}} CriterionResult
 * @typedef {{
 *   before: Stamp, after: Stamp, ladder?: LadderSummary, battles: string, changed_battles: string, verdict: string,
 *   overall: Comparison[], scores: Comparison[], top_deck_shares: Comparison[], changes: string[], runs: number,
 *   changes_ko: string[],
 *   criteria: CriterionResult[], asked: AskedComparison[], asked_battles: string, tried: TriedEntry[],
 *   trial_scores: Comparison[],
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

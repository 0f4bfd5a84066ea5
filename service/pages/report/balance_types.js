// The types of the parts of a BalanceReport that its page reads. balance.proto says what each field means.

/**
 * @typedef {import("./types.js").Estimate} Estimate
 * @typedef {import("./types.js").EntryName} EntryName
 * @typedef {{metric: string, of?: EntryName, ability: string, first_day: number, last_day: number}} FigureName
 * @typedef {{figure: FigureName, before?: Estimate, after?: Estimate}} FigureChange
 * @typedef {{goal: number, figure: FigureName, with_edit: number, without_edit: number}} EditPurpose
 * @typedef {{key: string, before: number, after: number}} NumberChange
 * @typedef {{settings: string[], count: number, entry?: EntryName, numbers: NumberChange[],
 *   purposes: EditPurpose[]}} BalanceEdit
 * @typedef {{kind: string, against: number[]}} GoalObstacle
 * @typedef {{text: string, metric: string, status: string, sure: boolean, before?: Estimate, after?: Estimate,
 *   figure_before?: FigureName, figure_after?: FigureName, change?: Estimate, obstacle?: GoalObstacle,
 *   passed_over: number}} GoalResult
 * @typedef {{edit_count: number, missed_goals: number[], shortfall: number, battles: string,
 *   focus?: number}} BalanceRound
 * @typedef {{
 *   before: import("./types.js").Stamp, after: import("./types.js").Stamp, verdict: string, edits: BalanceEdit[],
 *   edit_count: number, goals: GoalResult[], figures: FigureChange[], rounds: BalanceRound[], battles: string,
 *   runs: string, best_round: number, ladder: import("./types.js").LadderSummary,
 * }} BalanceReport
 */

export {};

/**
 * What the server sends about a finished game. /api/v1/docs/ describes each field.
 *
 * @typedef {[elapsed: number, moves: number, label: string, step: string]} Change
 *
 * @typedef {object} Replay
 * @property {number} deal
 * @property {string | null} deal_name
 * @property {string | null} player
 * @property {string} status
 * @property {Cards} opening
 * @property {Change[]} changes
 * @property {string | null} fault
 *
 * @typedef {{ verdict: string, to_win: number | null }} Prospect
 * @typedef {{ move: Move, reason: string, drawback: string | null, line: Move[] | null }} Correction
 * @typedef {Prospect & { move: string, cost: number | null, mark: "lost" | "wasted" | null, advice: Correction | null, autoplay: boolean }} AnalysedMove
 * @typedef {{ opening: Prospect, moves: AnalysedMove[], par: number | null, proved: boolean, autoplay: boolean }} Analysis
 * @typedef {Prospect & { good: boolean, cost: number | null, drawback: string | null }} Judgement
 *
 * @typedef {{ due: number[], solved: number, games: number, games_left: number }} Mistakes
 * @typedef {{ id: number, game: string, title: string, ended_at: string, number: number, cards: Cards, played: Move, analysed: AnalysedMove }} DealtMistake
 */
/** @import { Cards } from "../common/types.js" */
/** @import { Move } from "../common/engine.js" */
export {};

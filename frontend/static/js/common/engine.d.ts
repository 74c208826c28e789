// The types of engine.js, which the server compiles from games/engine/shared/.
import type { Card, Cards, Command, Level, Line, Pile, Terms, View } from "./types.js";

export class Position {
  readonly columns: Card[][];
  readonly cells: (Card | null)[];
  readonly foundations: number[];
  readonly is_won: boolean;
  locate(card: Card): [Pile, Card[]];
}

export interface Options {
  legal: Record<Card, Pile[]>;
  drag_only: Card[];
}

export type Move = [Card, Pile];
export type Action = NonNullable<View["last"]>;

export interface Step {
  readonly position: Position;
  readonly moves: number;
}

export interface Game {
  readonly terms: Terms;
  readonly step: Step;
  readonly position: Position;
  readonly status: View["status"];
  readonly away: boolean;
  readonly practice: string;
  readonly hint: { verdict: string } | null;
  readonly successor: string | null;
  readonly followed_by: string | null;
  readonly is_over: boolean;
  readonly is_played: boolean;
  readonly is_out_of_moves: boolean;
  elapsed(now: number): number;
  after(event: { at: number; action: Action }): Game;
}

export const RANKS: string;
export const SUITS: string;
export const DECK: Card[];
export const COLUMNS: Pile[];
export const CELLS: Pile[];
export const HOME: Pile;
export const PILES: Pile[];
export const STANDARD_CELLS: number;
export const CELLS_AT: Record<Level, number>;
export const LAST_DEAL: number;
export const RULES_VERSION: number;
export const KNOWN_UNWINNABLE: number[];
export const MOST_UNANSWERED: number;
export const MOST_REPORTS: number;
export const MOST_REPORTED_COMMANDS: number;
export const MOST_COPIED_STEPS: number;
export const LONGEST_TIME_MS: number;

export function deal(number: number, cells?: number): Position;
export function options(position: Position): Options;
export function destination(found: Options, card: Card, to?: Pile): Pile | null;
export function make_move(position: Position, move: Move): Position;
export function play(position: Position, move: Move, autoplay: boolean, version: number): [Position, Card[]];
export function send_safe_cards_home(position: Position, version: number): [Position, Card[]];
export function obstacle_to(position: Position, card: Card, to?: Pile): { reason: string; other: Card | null; most: number };

export function Terms(): Terms;
export function terms_of_puzzle(most_moves: number): Terms;
export function practice_reason(midway: boolean, restarts: boolean, chosen: boolean): string;
export function begin(position: Position, at: number, terms: Terms, autoplay: boolean, practice: string): Game;
export function restarts_in_place(game: Game): boolean;

export function Charged(elapsed_ms: number): Action;
export function Left(): Action;
export function Resumed(): Action;
export function Returned(): Action;

export function objection_to(game: Game, command: Command): string;
export function action_for(game: Game, command: Command): Action;
export function moves_cards(command: Command): boolean;
export function ends_pause(game: Game, command: Command): boolean;

export function Step(position: Position): Step;
export function view_of(game: Game, now: number): View;
export function game_from(view: View, steps: Step[], at: number): Game;
export function line_of(game: Game): Line;
export function read_step(previous: Step, written: string): Step;
export function cards_of(position: Position): Cards;
export function position_of(cards: Cards): Position;

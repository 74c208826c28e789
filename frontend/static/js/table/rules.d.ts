// The types of rules.js, which the server compiles from games/engine/rules/.
import type { Card, Pile } from "../common/types.js";

export class Position {
  constructor(columns: Card[][], cells: (Card | null)[], foundations: number[]);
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

export const LAST_DEAL: number;
export const RULES_VERSION: number;
export const KNOWN_UNWINNABLE: number[];

export function deal(number: number, cells?: number): Position;
export function options(position: Position): Options & { favour(card: Card, to: Pile): void };
export function destination(found: Options, card: Card, to?: Pile): Pile | null;
export function capacity(position: Position): number;
export function is_legal(position: Position, move: Move): boolean;
export function make_move(position: Position, move: Move): Position;
export function play(position: Position, move: Move, autoplay: boolean, version: number): [Position, Card[]];
export function send_safe_cards_home(position: Position, version: number): [Position, Card[]];
export function is_trivial(position: Position, version: number): boolean;
export function sensible_move(position: Position): Move | null;
export function obstacle_to(position: Position, card: Card, to?: Pile): { reason: string; other: Card | null; most: number };

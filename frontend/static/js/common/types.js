/**
 * The shapes that the server sends. /api/v1/docs/ describes each field.
 *
 * @typedef {string} Card
 * @typedef {string} Pile
 * @typedef {"easy" | "normal" | "hard" | "3cells" | "2cells" | "1cell"} Level
 *
 * @typedef {object} Cards
 * @property {Card[][]} columns
 * @property {(Card | null)[]} cells
 * @property {Record<string, number>} foundations
 *
 * @typedef {{ verdict: string, text: string, back_to: number | null }} Advice
 *
 * @typedef {object} Terms
 * @property {number | null} time_limit_ms
 * @property {boolean} pausable
 * @property {boolean} coachable
 * @property {boolean} one_try
 * @property {number | null} ranked_until
 * @property {number | null} most_moves
 *
 * @typedef {object} ViewFields
 * @property {number} version
 * @property {"playing" | "paused" | "won" | "lost" | "abandoned"} status
 * @property {Record<Card, Pile[]>} legal
 * @property {Card[]} drag_only
 * @property {number} capacity
 * @property {string[]} can
 * @property {{ card: Card, to: Pile } | null} hint
 * @property {number} moves
 * @property {number} elapsed_ms
 * @property {number | null} time_limit_ms
 * @property {boolean} ranked
 * @property {{ type: string, card?: Card, to?: Pile } | null} last
 * @property {Card[]} sent_home
 * @property {boolean} autoplay
 * @property {boolean} away
 * @property {boolean} touched
 * @property {boolean} was_paused
 * @property {string | null} replaced_by
 * @property {string | null} followed_by
 * @property {number} rules_version
 * @property {Terms} terms
 *
 * @typedef {Cards & ViewFields} View
 *
 * @typedef {object} StateFields
 * @property {string} id
 * @property {number | null} deal
 * @property {string | null} deal_name
 * @property {Level | null} difficulty
 * @property {boolean} unwinnable
 * @property {boolean} midway
 * @property {string | null} contest
 * @property {{ number: number, moves: number } | null} puzzle
 * @property {string | null} practice
 * @property {Advice | null} advice
 *
 * @typedef {View & StateFields} State
 *
 * @typedef {{ type: string, card?: Card, to?: Pile, moves?: number, on?: boolean, successor?: string }} Command
 * @typedef {{ type: string, reply_to: string | null, game: State, code?: string, message?: string, applied?: string[], line?: Line | null }} Reply
 *
 * @typedef {{ start: Cards, steps: string[] }} Line
 *
 * @typedef {object} Opening
 * @property {number} age_ms
 * @property {number | null} [deal]
 * @property {number | null} [puzzle]
 * @property {string | null} [restarts]
 * @property {boolean} [chosen]
 * @property {boolean} [autoplay]
 * @property {number | null} [time_limit_ms]
 * @property {number} cells
 * @property {number} rules_version
 *
 * @typedef {{ opening: Opening | null, steps: string[], moves: number, autoplay: boolean }} Copy
 *
 * @typedef {object} Report
 * @property {string} id
 * @property {number} version
 * @property {number} elapsed_ms
 * @property {{ command: Command, elapsed_ms: number, age_ms: number }[]} waiting
 * @property {Opening | null} opening
 * @property {Copy | null} copy
 * @property {boolean} attended
 *
 * @typedef {{ state: State, line: Line | null }} Known
 * @typedef {{ id: string, game: Known | null, fork: Known | null, message: string | null, in_step: boolean }} Receipt
 *
 * @typedef {object} Preferences
 * @property {boolean} autoplay
 * @property {boolean} time_limit
 * @property {boolean} hide_clock
 * @property {boolean} sound
 * @property {boolean} large_index
 * @property {boolean} four_colours
 * @property {boolean} piles_below
 * @property {boolean} left_handed
 * @property {boolean} two_clicks
 * @property {boolean} long_press
 * @property {string} theme
 * @property {string} language
 * @property {boolean} local_index
 *
 * @typedef {{ number: number, written: string, card: Card, to: Pile }} Mistake
 * @typedef {{ moves: number, par: number | null, verdict: string, mistake: Mistake | null }} Review
 *
 * @typedef {object} Stake
 * @property {number} streak
 * @property {number} best_streak
 * @property {boolean} at_stake
 * @property {boolean} counts
 * @property {boolean} played
 * @property {boolean} move_ends_it
 * @property {string | null} unfinished
 * @property {boolean} record
 * @property {string} text
 * @property {string} form_text
 *
 * @typedef {{ best: { game: string, elapsed_ms: number, moves: number } | null, chosen: boolean }} OwnDeal
 *
 * The server's sentences, for what the device decides by itself. Obstacles are messages
 * of the catalogue, each with its plural if it has one.
 * @typedef {{ obstacles: Record<string, string[]>, objections: Record<string, string>, practice: Record<string, string>, unchecked: string }} Words
 *
 * @typedef {{ number: number, moves: number, deal: number, start: Cards, answer: [Card, Pile][] }} Puzzle
 * @typedef {{ solved: number, total: number, next: Puzzle | null, game: string | null, spares: Puzzle[], solved_numbers: number[] }} PuzzleProgress
 *
 * What the page tells its script to open.
 * @typedef {object} Boot
 * @property {Preferences} preferences
 * @property {Words} words
 * @property {number} time_limit_ms
 * @property {boolean} [offline] Whether the service worker made this page.
 * @property {string | null} [game]
 * @property {number} [deal]
 * @property {number} [cells]
 * @property {State} [preview]
 * @property {string} [race]
 * @property {string} [key]
 * @property {boolean} [own]
 */
export {};

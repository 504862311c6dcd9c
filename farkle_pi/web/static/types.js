// The shapes of the box's JSON, for `tsc`. No browser loads this file.

/** @typedef {number | string} Face 1 to 6, or "1r" to "6r" for a red face. */
/** @typedef {{face: number, red?: boolean, kept?: boolean, unsure?: boolean}} Die */
/** @typedef {{name: string, target: number, dice: number} & Record<string, any>} Rules */
/** @typedef {{name: string, bot?: string | null, box_throws?: boolean, start?: number}} Player */
/** @typedef {Player & {id: number, score?: number, farkles?: number, away?: boolean}} Seat */
/** @typedef {{dice: Face[], points: number, to_throw: number, highlighted: boolean}} Keep */
/** @typedef {{watch_only: boolean, seat: string | null, seat_id: number | null, demo: boolean}} Me */
/** @typedef {{do: string} & Record<string, unknown>} Order */
/** @typedef {[number, number]} Point */
/** @typedef {[name: string, count: number][]} Wins */
/** @typedef {{wins: Wins, best_of: number, match: Wins, champion: string | null}} Tally */

/**
 * @typedef {object} Mark A die of the last throw, and its place in the picture.
 * @property {Face} face
 * @property {number} x
 * @property {number} y
 * @property {number} size
 * @property {boolean} sure
 * @property {boolean} in_picture
 */

/**
 * @typedef {object} Board See view/view.py.
 * @property {Rules} rules
 * @property {Seat[]} seats
 * @property {number | null} mover
 * @property {number[]} winners
 * @property {number} worth
 * @property {number} to_lead
 * @property {Keep[]} keeps
 * @property {{keep: Face[], bank: boolean} | null} hint
 * @property {string} hint_text
 * @property {Mark[]} marks
 * @property {string | null} picture
 * @property {{text: string, other: string} | null} [assumption]
 */

/**
 * @typedef {object} Question
 * @property {string} text
 * @property {{label: string, entry: string | null}[]} answers
 * @property {string | null} picture With `die`, where the die is that it asks about.
 * @property {{x: number, y: number, size: number} | null} die
 */

/**
 * @typedef {object} Turn See web/turn.py.
 * @property {number} move
 * @property {Die[]} dice
 * @property {boolean} farkled
 * @property {boolean} farkle_waits
 * @property {boolean} wrong_count
 * @property {boolean} unsure
 * @property {string} note
 * @property {Question | null} question
 * @property {number} round
 * @property {number} final_round
 * @property {boolean} all_away
 * @property {string} called
 * @property {Face[]} kept
 * @property {string} waiting_for
 * @property {string} blind
 * @property {boolean} throwing
 * @property {number} kept_points
 * @property {number} to_throw
 * @property {number[]} throw_sizes
 * @property {number[]} point_steps
 * @property {string | null} why_not_bank
 * @property {{dice: number, points: number} | null} leftovers
 * @property {boolean} roll_off
 * @property {boolean} last_round
 * @property {boolean} paused
 * @property {boolean} by_hand
 * @property {boolean} entered
 * @property {boolean} bots_turn
 * @property {boolean} points_are_bad
 * @property {string | null} undo
 * @property {boolean} can_redo
 * @property {boolean} can_fix
 * @property {string | null} hand_over_to
 */

/**
 * @typedef {object} PastTurn See history/turns.py.
 * @property {number} seat
 * @property {string} name
 * @property {string} receiver
 * @property {string} ending
 * @property {number} points
 */

/**
 * @typedef {object} Screen What the box's own panel shows. See view/screens.py.
 * @property {string} screen
 * @property {string} [title]
 * @property {string[]} [items]
 * @property {string[]} [details]
 * @property {boolean} [asking]
 * @property {string} [headline]
 * @property {string} [text]
 */

/**
 * @typedef {object} GameEvent Something that was announced.
 * @property {number} number
 * @property {string} kind
 * @property {string} headline
 * @property {string} text
 * @property {[number, number][]} tune Notes, as hertz and seconds.
 */

/**
 * @typedef {object} State See web/feed.py.
 * @property {number} step
 * @property {string} language
 * @property {number} game
 * @property {number | string} sheet_version
 * @property {Tally} tally
 * @property {Board} board
 * @property {Turn} turn
 * @property {Record<number, number>} colours The number of each seat's colour.
 * @property {PastTurn[]} recent The latest first.
 * @property {PastTurn | null} best_turn
 * @property {Screen} screen
 * @property {string[]} conditions
 * @property {GameEvent[]} events
 * @property {{number: number, words: string, full_number: number, full: string, throw: string}} said
 */

/**
 * @typedef {object} RuleKey See game/rule_editing.py.
 * @property {string} name
 * @property {string} label
 * @property {string} meaning
 * @property {string} allowed
 * @property {string} kind
 * @property {unknown[]} offered
 * @property {string[]} offered_labels
 */

/**
 * @typedef {object} Setup See web/setup.py.
 * @property {{outline: Point[], names: string[]} & Record<string, any>} settings
 * @property {Record<string, Rules>} rule_sets
 * @property {string[]} presets
 * @property {{rules: Rules, conditions: string[]} | null} next_rules
 * @property {[code: string, name: string][]} languages
 * @property {Record<string, RuleKey>} keys
 */

export {};

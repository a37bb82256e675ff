// What the server sends. `ui/web/replies/` makes each of these. A card is its number.

/**
 * @typedef {"top" | "bottom" | "left" | "right"} Side
 * @typedef {{species: string, colour: string, side: Side | null, tags: string[], label: string}} Face
 * @typedef {{figure: string, signs: {kind: string, subject: string | null}[]}} Formula
 *
 * @typedef {object} Species
 * @property {string} name
 * @property {string} short
 * @property {string} names In every language, to find it by.
 * @property {string[]} tags
 * @property {number} cost
 * @property {Formula | null} formula
 * @property {boolean} has_effect
 * @property {boolean} has_bonus
 * @property {[string, string][]} texts
 *
 * @typedef {object} Printed All that is the same in every game.
 * @property {string} language
 * @property {Record<string, string>} languages
 * @property {Record<string, string>} card_languages
 * @property {string[]} sides A tree and its sides, as the score pad has them.
 * @property {boolean} is_host
 * @property {number} name_limit
 * @property {string[]} seat_labels
 * @property {Record<string, string>} words
 * @property {[string, string][]} rules
 * @property {[string, string][]} keys
 * @property {Record<number, Face[]>} cards
 * @property {Record<string, Species>} species
 * @property {Record<string, string>} colours
 * @property {Record<string, string>} tags
 */

/**
 * @typedef {[number, number]} Revision
 * @typedef {{points: number, is_shared: boolean, text: string}} Scoring
 * @typedef {{text: string, seat: number, kind: string, index: number, is_news: boolean}} LogEntry
 * @typedef {{card: number | null, seat: number, from: string, to: string, tree: number | null}} Flight
 *
 * @typedef {object} Tree
 * @property {string} name
 * @property {number | null} card Null for a sapling.
 * @property {string | null} face_down What lies under a sapling of the viewer's own.
 * @property {boolean} is_fresh
 * @property {Record<Side, number[]>} sides
 *
 * @typedef {object} Seat
 * @property {string} name
 * @property {number} score
 * @property {number} hand
 * @property {number} cave
 * @property {string} label
 * @property {string} heading
 * @property {boolean} has_news
 * @property {Tree[]} forest
 *
 * @typedef {object} Table
 * @property {number} viewer
 * @property {number | null} to_move
 * @property {Seat[]} seats
 * @property {Record<number, Scoring>} scoring
 * @property {number[]} hand
 * @property {number[]} clearing
 * @property {number} clearing_limit
 * @property {number} deck
 * @property {string[]} deck_notes
 * @property {number} winters
 * @property {number} winters_limit
 * @property {number[]} fresh
 * @property {LogEntry[]} log
 * @property {Revision} [at]
 * @property {Flight[]} [flights]
 */

/**
 * @typedef {{card: number, side: Side | null}} Half
 * @typedef {Half & {is_open: boolean, gain: number | null, note: string}} HalfInHand
 * @typedef {{tree: number, side: Side, gain: number, label: string}} Place
 *
 * @typedef {object} Draft
 * @property {(Half & {kind: string, tree: number | null}) | null} play
 * @property {number} gain
 * @property {number} owed
 * @property {number[]} choices
 * @property {number[]} ticked
 * @property {number[]} bonus_cards
 * @property {boolean} earns_bonus
 * @property {string[]} moves
 *
 * @typedef {object} Choice
 * @property {string} step Empty while this person is not asked.
 * @property {string} prompt
 * @property {string} notice
 * @property {string} aside
 * @property {{do: string, label: string}[]} answers
 * @property {HalfInHand[]} halves
 * @property {number[]} takeable
 * @property {Half | null} picked
 * @property {Place[]} places
 * @property {Draft | null} draft
 * @property {[string, string][]} tips
 * @property {boolean} can_undo
 * @property {boolean} can_hurry
 *
 * @typedef {object} Tap What the page sends.
 * @property {string} do
 * @property {Revision} [at]
 * @property {number | null} [card]
 * @property {Side | null} [side]
 * @property {number} [number]
 * @property {number} [seat]
 * @property {string} [word]
 * @property {string[]} [line]
 */

/**
 * @typedef {{name: string, points: number, rows: {name: string, reason: string, points: number}[]}} PointsGroup
 * @typedef {{seat: number, name: string, score: number | string, groups: PointsGroup[]}} Points
 * @typedef {{seat: number, name: string, text: string, cards: number[]}} Rival
 * @typedef {{rivals: Rival[], unseen_note: string, unseen: [string, [string, number][]][]}} Known
 * @typedef {{log?: LogEntry[], known?: Known, points?: Points[]}} Reading
 * @typedef {{text: string, note: string, course: number[][], points: Points[], can_swap: boolean}} Result
 * @typedef {{figure: string, is_cost: boolean, text: string}} Reason
 * @typedef {{text: string, outlook: string, moves: string[], first: Tap}} Variant
 * @typedef {Variant & {reasons: Reason[], sequel: string[], variants: Variant[]}} Line
 * @typedef {{note: string, lines: Line[]}} Advice
 * @typedef {{address: string, code: string[]}} Link
 * @typedef {{invitation: Link, seats: {seat: number, name: string, place: "here" | "free" | "taken"}[]}} Friends
 * @typedef {{own: string | null, game: string | null, seats: {seat: number, name: string}[]}} Door
 *
 * @typedef {object} Judgement
 * @property {number} position
 * @property {string} heading
 * @property {string} played
 * @property {number[]} cards
 * @property {string} cost
 * @property {string} loss
 * @property {string} better Empty unless it is a mistake.
 * @property {string | null} grade
 * @property {string | null} mark
 * @property {Reason[]} reasons
 *
 * @typedef {{last: number, summary: string[], note: string, mistakes: Judgement[], own_mistakes: number[]}} Review
 *
 * @typedef {object} Habits
 * @property {string[]} names
 * @property {number} chosen
 * @property {string} headline
 * @property {number[]} trend
 * @property {string} trend_text
 * @property {string[][][]} tables Each is a heading and its rows.
 * @property {string} note
 *
 * @typedef {Half & {worth: string, stages: string[][], partners: string}} GuideEntry
 * @typedef {{note: string, counts: number[], boxes: Record<string, string>, entries: GuideEntry[]}} Guide
 *
 * @typedef {object} Position
 * @property {number} number
 * @property {Table} table
 * @property {Judgement | null} judgement
 * @property {string} ending
 * @property {string[]} sequel Of the better line.
 * @property {number[]} chances
 * @property {number[]} play Points of lead so far, by position. Empty if they are not known.
 * @property {number[]} luck
 * @property {string} chance_title
 * @property {number | null} next_mistake
 *
 * @typedef {object} Reply One message on a WebSocket.
 * @property {true} [answered] Ends the replies to one tap.
 * @property {string} [refusal] Of one tap.
 * @property {string} [failure] Of the whole connection.
 * @property {string} [follow] A game to go to.
 * @property {Table} [table]
 * @property {Choice} [choice]
 * @property {Result | null} [result]
 * @property {{name: string, at: Revision}} [curtain]
 * @property {{over: boolean}} [unseated]
 * @property {Friends} [friends]
 * @property {Reading} [reading]
 * @property {Advice} [advice]
 * @property {Door} [door]
 * @property {number} [progress]
 * @property {string[]} [found] Mistakes so far.
 * @property {Habits} [habits]
 * @property {Pad} [pad]
 * @property {number[]} [free_cards]
 * @property {string} [drill] What the table is for.
 * @property {string} [no_drill]
 * @property {string} [verdict]
 * @property {Review} [review]
 * @property {Position} [position]
 */

/**
 * @typedef {object} Setup
 * @property {number} players
 * @property {string[]} expansions
 * @property {{player: string, name: string, rating: number}[]} seats
 * @property {number[]} counts
 * @property {Record<string, string>} boxes
 * @property {Record<string, string>} people
 * @property {Record<string, string>} levels
 * @property {[number, number]} ratings The lowest and the highest.
 *
 * @typedef {{setup: Setup, fault: string, phone: Link | null}} Start
 *
 * @typedef {object} PastGame
 * @property {string} game
 * @property {string} played
 * @property {boolean} is_over
 * @property {boolean} [is_secret]
 * @property {boolean} [is_table]
 * @property {{name: string, score: number | string, has_won: boolean}[]} seats Empty for a damaged file.
 * @property {string} note
 *
 * @typedef {{games: PastGame[], record: {level: string, wins: number, played: number}[]}} Past
 */

/**
 * @typedef {{species: string, tags: string[], copies: number, points: string, looks: string[]}} Cell
 * @typedef {{key: string, text: string, note: string, choices: string[], colours: string[]}} Question
 *
 * @typedef {object} Forester
 * @property {number} seat
 * @property {string} name
 * @property {string} score A range while a question is open.
 * @property {number} cave
 * @property {number} extra
 * @property {(Cell | null)[][]} plots
 * @property {PointsGroup[]} groups
 * @property {Question[]} questions
 * @property {Question[]} other_questions
 * @property {boolean} has_answers
 *
 * @typedef {object} Hands
 * @property {number} advised
 * @property {number[][]} hands
 * @property {number[]} sizes
 * @property {number[]} clearing
 * @property {number | null} deck
 * @property {number | null} winters
 * @property {boolean} drawn
 * @property {boolean} is_in_play
 * @property {string} note
 *
 * @typedef {object} Pad
 * @property {Forester[]} players
 * @property {number[]} order Seats, the best first.
 * @property {string} result
 * @property {string[]} expansions
 * @property {Record<string, string>} boxes
 * @property {boolean} is_full
 * @property {number[]} own The seats that this person may change.
 * @property {number[]} taken By guests.
 * @property {boolean} can_undo
 * @property {{seat: number, tree: number, side: Side | null, label: string}} spot
 * @property {string[]} offers Species.
 * @property {Hands | null} hands For the host.
 * @property {Link} [invitation]
 */

export {};

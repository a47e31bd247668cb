// The screen model, as `crates/ui/src/screen` defines it.

/**
 * @typedef {[x: number, y: number]} Pos
 * @typedef {{value: number, at_risk: number, most: number, ink: string}} Bar
 * @typedef {{of: string, glyph: string, colour: string, material?: string, glows?: boolean}} Picture
 * @typedef {[text: string, ink: string, bold?: string] | Bar | Picture} Span
 * @typedef {Span[]} Text
 * @typedef {{key: string, label: string}} KeyHint
 *
 * @typedef {{glyph: string, colour: string, background: string | null, layer: string, lit: boolean}} Tile
 * @typedef {{terrain: string, aura: string | null, item: Picture | null, cloud: string | null}} Layers
 * @typedef {{tile: Tile, layers: Layers | null}} Cell
 * @typedef {{key: string, pos: Pos, picture: Picture, gear: Picture[], name: string | null,
 *   health: Bar | null, is_foe: boolean, state: string | null}} Figure
 * @typedef {{width: number, height: number, visit: number, player: Pos, focus: Pos, cursor: Pos | null,
 *   marks: [Pos, string][], zone: string | null, figures: Figure[], step_ms: number | null}} GameMap
 * @typedef {{is: "step", who: string, from: Pos | null, to: Pos}
 *   | {is: "hit", from: Pos | null, to: Pos | null, damage: number}
 *   | {is: "miss", from: Pos | null, to: Pos | null}
 *   | {is: "bolt" | "burst", cells: Pos[], colour: string}
 *   | {is: "label", who: string, text: string, ink: string}
 *   | {is: "death", who: string} | {is: "mapped"} | {is: "sound", on: string}} Cue
 *
 * @typedef {{pos: Pos, name: Text, health: Bar, behaviour: Text, statuses: Text[], advice: Text}} CreatureRow
 * @typedef {{name: string, health: Bar, fallen_for: number | null, depth: number | null}} PartyRow
 * @typedef {{character: string, level: number, level_progress: number, zone: Text, depth: number, floor: number | null,
 *   health: Bar, mana: Bar, meters: {name: string, bar: Bar, tier: Text}[], faith: {god: Text} | null,
 *   armour: number, evasion: number, block: number, gold: number, weapon: string, actions: number,
 *   slowing: number | null, conditions: Text[], party: PartyRow[], creatures: CreatureRow[]}} Hud
 *
 * @typedef {{pos: Pos, name: string, moments: [number, string][], windup: [number, number] | null,
 *   open: [number, number] | null, note: Text, actions: [number, number], attack: string}} ChartRow
 * @typedef {{key: string | null, verb: string, duration: string, ink: string, is_previewed: boolean,
 *   action: string | null, worst: number}} ActionChoice
 * @typedef {{span: number, action: Text, length: number, is_delayed: boolean, risk: Text,
 *   rows: ChartRow[], choices: ActionChoice[]}} Chart
 * @typedef {{actions: {cost: Text}[], chart: Chart | null}} Timeline
 *
 * @typedef {{key: string | null, label: Text, aside: Text, detail: Text[]}} Entry
 * @typedef {{is: "text", content: Text} | {is: "entry", content: Entry}
 *   | {is: "picture", content: (Tile | null)[][]} | {is: "fixed-box", content: Text[]}} Row
 * @typedef {{label: string, text: string}} Field
 * @typedef {{id: number, title: string, picture: Picture | null, field: Field | null, rows: Row[],
 *   selected: number, buttons: KeyHint[], starts_at_end: boolean, has_two_columns: boolean}} Dialog
 *
 * @typedef {{is: "question", risk: string, ink: string, yes: KeyHint[]}
 *   | {is: "cursor", is_aiming: boolean, is_on_floor_map: boolean, caption: Text, refusal: string | null,
 *      keys: KeyHint[]}} Prompt
 * @typedef {{name: string, picture: Picture, note: string, key: string | null, is_ready: boolean}} QuickSlot
 * @typedef {{title: string, status: Text, progress: Bar, pace: string, keys: KeyHint[]}} ReplayControls
 * @typedef {{map: GameMap | null, hud: Hud | null, timeline: Timeline, guide: Text, log: {text: Text, is_new: boolean}[],
 *   dialog: Dialog | null, prompt: Prompt | null, suggestions: KeyHint[], shows_title: boolean,
 *   is_online: boolean, chat_input: Field | null, watching: string | null, notice: string | null,
 *   replay: ReplayControls | null, quick_bar: QuickSlot[], tooltip: Text[], is_still: boolean,
 *   is_colour_blind: boolean}} Screen
 *
 * @typedef {{answered: number, reset?: boolean, blank?: boolean, screen?: unknown, stamps?: Cell[],
 *   cells?: number[], cues?: Cue[], said?: string[]}} Update
 * @typedef {(input: object) => void} Send
 */

export {};

// What view.cpp sends. Lengths are in tiles, angles in radians, and progress runs from 0 to 1.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {"calm" | "suspicious" | "hostile"} Mood */

/**
 * @typedef {object} Level
 * @property {string[]} rows "." is floor, "#" wall and "G" the gate.
 * @property {number} keys
 * @property {Point[][]} routes
 */

/**
 * @typedef {object} Player
 * @property {Point} at
 * @property {number} facing
 * @property {number} height
 * @property {number} health
 * @property {boolean} sneaking
 * @property {boolean} away
 * @property {boolean} reeling
 * @property {number} stealing Progress with the key underfoot.
 */

/**
 * @typedef {object} Enemy
 * @property {string} name
 * @property {"sentry" | "hound" | "boss" | "friend"} breed
 * @property {Mood} mood
 * @property {Point} at
 * @property {number} facing
 * @property {number} height
 * @property {number} radius
 * @property {number[]} sight How far it sees, at even angles all around.
 * @property {boolean} paused
 * @property {string[]} states
 * @property {string[]} actions
 * @property {{name: string, progress: number, at: Point, radius: number}} pose
 */

/**
 * @typedef {object} Effect
 * @property {"noise" | "swing" | "hit" | "hurt" | "slash" | "slam" | "spark" | "key"} kind
 * @property {Point} at
 * @property {number} facing
 * @property {number} radius
 * @property {number} progress
 */

/** @typedef {{number: number, applied: boolean, summary: string, diagnostics: string[]}} Reload */

/**
 * @typedef {object} Frame
 * @property {number} time The world's clock.
 * @property {number} played Whole seconds.
 * @property {number} hunted How many of them a guard was giving chase.
 * @property {"sneaking" | "fighting" | "won" | "lost"} stage
 * @property {boolean} held By the debugger.
 * @property {boolean} gateOpen
 * @property {Player} player
 * @property {Enemy[]} enemies The boss is first.
 * @property {string} crowd See crowd.js.
 * @property {Point[]} keys
 * @property {{name: string, at: Point}[]} objects What a villager can use.
 * @property {{at: Point, facing: number}[]} shots
 * @property {Effect[]} effects
 * @property {number} bossHealth
 * @property {number} bossFullHealth
 * @property {number} houndsNotice
 * @property {number} houndsFollow
 * @property {number} agents
 * @property {number} tickNanoseconds
 * @property {string} folder
 * @property {Reload | null} reload The latest.
 */

export {};

// What a game sends its page; ../../debug/routes.cpp writes it. Unlike a recording, any release may change it.

/** @import { Earlier, FrameData, Reload } from "../format.js" */

/** @typedef {[id: string, name: string, tree: string, activity: string]} AgentRow */
/** @typedef {{name: string, choices: string[], chosen: number}} Switch */

/**
 * @typedef {object} Controls
 * @property {boolean} paused
 * @property {string} [stoppedBy] The agent that hit a breakpoint.
 * @property {[number, string[]][]} breakpoints
 * @property {Switch[]} switches
 * @property {Reload} [reload] The latest.
 * @property {number} reloads
 * @property {string} refusal The latest.
 * @property {number} refusals
 */

/**
 * @typedef {object} Message
 * @property {{page: number, history: number}} [hello]
 * @property {boolean} [recording] There is no game: the server has a recording.
 * @property {string} [agent] Whose frames and breakpoints these are.
 * @property {FrameData[]} [frames]
 * @property {boolean} [fresh] The frames do not follow earlier ones.
 * @property {Earlier} [earlier]
 * @property {AgentRow[]} [agents]
 * @property {Controls} [controls]
 */

// The format of a .recording.json file, which is one Recording; ../debug/wire.cpp writes it.
// A field in brackets is left out when it would be false or empty. Nodes are named by their index in their tree's
// `nodes`. Times are in seconds, unless their name says otherwise.

/** The `graft_recording` that this page writes, and the highest that it reads. */
export const recordingFormat = 1;

/**
 * @typedef {object} Argument
 * @property {string} name
 * @property {string} text A literal as JSON or, if it is bound, a key's name or an expression.
 * @property {boolean} [bound]
 */

/**
 * @typedef {object} Transition
 * @property {number} line
 * @property {number} [to] The state that it leads to.
 * @property {string} [targetName] Only the editor gives this, since its `to` may name no state.
 * @property {string} [finish] Or the status with which it ends the machine.
 * @property {boolean} [back] Or it leads to the last state other than the current one. It may have no target at all.
 * @property {number} [do] The node that it ticks once.
 * @property {boolean} [force]
 * @property {number[]} [except] The states in which it is skipped.
 * @property {string} [event]
 * @property {string} [on]
 * @property {number} [after]
 * @property {number} [for]
 * @property {string} [when] An expression.
 * @property {number} [predicate] The node of a `when` that is not an expression.
 * @property {string} [comment]
 */

/**
 * @typedef {object} TreeNode
 * @property {string} type
 * @property {number} [typeIndex] Its type's place in its tree's `types`.
 * @property {"action" | "condition" | "service" | "decorator" | "composite" | "machine" | "state"} kind
 * @property {string} file
 * @property {number} line
 * @property {number} column
 * @property {number} [parent]
 * @property {boolean} [builtin]
 * @property {string} [id]
 * @property {string} [label] A state's name; for a state's node, "enter", "child" or "exit".
 * @property {string} [comment]
 * @property {string} [abort]
 * @property {boolean} [predicate]
 * @property {number} [guard] How many leading children make up its guard.
 * @property {string} [subtree] The file that a SubTree uses.
 * @property {string} [subtreeKey] Or the key that holds its tree. It has a child only while one is there.
 * @property {boolean} [force]
 * @property {number} [interval] A service's.
 * @property {boolean} [onStart] A service's.
 * @property {boolean} [final]
 * @property {Argument} [weight]
 * @property {Argument[]} [params]
 * @property {Transition[]} [transitions]
 */

/**
 * @typedef {object} Scope
 * @property {"node" | "tree" | "shared" | "global"} kind
 * @property {number} [owner] The node that declares it, or the SubTree that uses its file.
 * @property {{name: string, type: string, alias?: string}[]} keys
 */

/** @typedef {"success" | "failure" | "choice" | "next_choice" | "waiting" | "report"} Occasion */

/**
 * The part of a type's traits that the page reads. schemas/nodes.schema.json describes them all.
 * @typedef {object} Traits
 * @property {{children?: string}} [results]
 * @property {boolean} [can_refuse]
 * @property {boolean} [takes_weights]
 * @property {string} [reads_event]
 * @property {string} [sends_event]
 * @property {"last_child" | "last_child_with_same_result" | "itself"} [decided_by]
 * @property {{title?: string} & Partial<Record<Occasion, string>>} [words]
 */

/**
 * @typedef {object} TypeData
 * @property {Traits} traits
 * @property {Argument[]} [defaults]
 */

/**
 * @typedef {object} TreeData
 * @property {number} number Counts the agent's trees.
 * @property {string} path
 * @property {TreeNode[]} nodes In tree order.
 * @property {TypeData[]} [types] Release 1.0 wrote none; debug/migration.js adds them.
 * @property {Scope[]} scopes
 * @property {{name: string, fields: {name: string, type: string}[]}[]} [events] Those that its files declare.
 * @property {Record<string, string>} descriptions By type.
 * @property {(number | null)[]} [kept] After a reload or a change of subtree: for each node of the tree before, its index in this one.
 */

/**
 * @typedef {object} Step
 * @property {"start" | "running" | "success" | "failure" | "halt" | "service" | "guard" | "transition" | "weigh" | "refuse"} did
 * @property {number} node
 * @property {number} [ns] Time spent in its own hook.
 * @property {number} [cause] The node that caused a halt.
 * @property {number} [transition] Which of the node's was taken.
 * @property {number | null} [weight] What the node's parent read as its weight; null if that is not finite.
 * @property {string} [why] What the node itself gave as its reason.
 * @property {[string, string][]} [tested] The name and the JSON of each value that it read.
 * @property {boolean} [failed] A service threw, and so fails its node.
 * @property {boolean} [check] It was ticked only to see whether a guard fires.
 */

/**
 * @typedef {object} Reload
 * @property {"applied" | "refused" | "unchanged"} outcome
 * @property {string[]} files
 * @property {{type: string, agents: number}[]} kept
 * @property {{type: string, agents: number}[]} halted
 * @property {string[]} diagnostics
 */

/**
 * - tick: the agent was ticked.
 * - idle, paused: the world ticked, but the agent slept or was not due; or the game had paused it.
 * - look: between ticks, the first sight of the agent, or a change from outside.
 * - reset, unload: the halts of a reset; or of a reload, in the old tree.
 * - reload: after a reload, whether applied or refused.
 * - removed: the agent is gone.
 * - replaced: the halts of a subtree whose key now holds another tree.
 * - restored: a save or a snapshot has replaced its state, so the frames before did not lead here.
 * @typedef {"tick" | "idle" | "paused" | "look" | "reset" | "unload" | "reload" | "removed" | "replaced" | "restored"} FrameKind
 */

/** @typedef {[level: "info" | "warning" | "error", text: string]} LogLine */

/**
 * One agent at one moment. `tree`, `running` and `values` are left out while they are as in the frame before, and
 * `values` lists only those that differ. The first frame has a `tree`, and a frame with one leans on no other.
 * @typedef {object} FrameData
 * @property {FrameKind} kind
 * @property {number} tick How many ticks the debugger has seen.
 * @property {number} time The world's clock, which a loaded save can set back.
 * @property {TreeData} [tree]
 * @property {number[]} [running] In tree order. It is `[]` when the last of them has stopped.
 * @property {[number, string][]} [values] A key's slot, counting through all scopes, and its value as JSON text.
 * @property {Step[]} [steps]
 * @property {(string | null)[]} [events] Null for one whose name is not known.
 * @property {string[]} [eventData] For each event, its fields as a JSON object, or empty text.
 * @property {LogLine[]} [log] What was logged about the agent since the frame before.
 * @property {string} [sent] An event that a page has just sent.
 * @property {Reload} [reload]
 * @property {number} [breakpoint] The index of the step that hit a breakpoint.
 */

/**
 * A mark is a node's latest step of some kind.
 * - start, end: it started or, as a service, ran; it finished or was halted.
 * - turn: a condition gave another result than in the tick before. It lasts while every tick tests the condition.
 * - weighing, refusal: a "weigh" step; a "refuse" step.
 * - remark: it returned "running" with a `why`.
 * @typedef {"start" | "end" | "turn" | "weighing" | "remark" | "refusal"} MarkKind
 */

/**
 * What is left of the frames before a recording's first, so that an old decision keeps its reason.
 * @typedef {object} Earlier
 * @property {FrameData[]} frames Those that hold a mark, and the last of all.
 * @property {[kind: MarkKind, node: number, frame: number, step: number][]} marks The nodes are those of the last frame's tree.
 * @property {number} lastTicked The last tick in which the agent was ticked.
 */

/**
 * @typedef {object} Recording
 * @property {number} graft_recording
 * @property {{id: string, name: string}} agent Its id is AgentId::bits(), in decimal.
 * @property {FrameData[]} frames The oldest first.
 * @property {Earlier} [earlier]
 */

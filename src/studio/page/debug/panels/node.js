import { byId, element, showOne } from "../../dom.js";

import { placeOf } from "../../tree.js";
import { phraseElement, scoreText, targetText, titleOf, triggersText } from "../../wording.js";
import { haltCause } from "../causes.js";
import { stepOf } from "../memory.js";
import { verdict } from "../verdicts.js";

/** @import { Model, View } from "../model.js" */
/** @import { Tree } from "../../tree.js" */
/** @import { Phrase } from "../../wording.js" */

/**
 * @param {Tree} tree
 * @param {number} index
 * @returns {Record<string, string>} Labels by trigger.
 */
function triggersFor(tree, index) {
  switch (tree.nodes[index].kind) {
    case "service":
      return { start: "runs" };
    case "state":
      return { start: "is entered", halt: "is left" };
    case "condition":
      return { start: "is tested", success: "is true", failure: "is false" };
    default:
      return { start: "starts", success: "succeeds", failure: "fails", halt: "is halted" };
  }
}

/**
 * @param {Tree} tree
 * @param {number} index
 */
function factsElement(tree, index) {
  const node = tree.nodes[index];
  const facts = [
    ["type", node.type],
    ["id", node.id],
    ["abort", node.abort],
    ["force", node.force],
    ["tree", node.subtreeKey ? `the one in ${node.subtreeKey}` : node.subtree],
    ["interval", node.interval && `${node.interval} s`],
    ...[node.weight ?? [], node.params ?? []].flat().map(({ name, text }) => [name, text]),
    ...(node.transitions ?? []).map((transition) => [
      `→ ${targetText(tree, transition)}`,
      triggersText(tree, transition),
    ]),
  ].filter(([, value]) => value);
  const description = tree.data.descriptions[node.type];
  return element(
    "div",
    "",
    element("h3", "", titleOf(tree, index)),
    element("p", "place", `${placeOf(node)}:${node.column}`),
    element("p", "comment", node.comment ?? ""),
    element(
      "dl",
      "",
      ...facts.flatMap(([name, value]) => [element("dt", "", String(name)), element("dd", "code", String(value))]),
    ),
    element("p", "description", typeof description === "string" ? description : ""),
  );
}

/**
 * @param {View} view
 * @param {number} node
 * @returns {Phrase}
 */
function statusPhrase({ frame, memory }, node) {
  const start = memory.marks.start.get(node);
  const end = memory.marks.end.get(node);
  if (frame.running.includes(node)) {
    return [start ? `Running since tick ${start.frame.tick}.` : "Running."];
  }
  if (!end) {
    return [start ? `Last ran in tick ${start.frame.tick}.` : "It has not run since the recording began."];
  }
  const { did } = stepOf(end);
  const when = ` in tick ${end.frame.tick}`;
  return did === "halt"
    ? [`Halted${when} `, ...haltCause(end), "."]
    : [`Ended with ${did}${when}: `, ...verdict(end).phrase, "."];
}

/**
 * @param {View} view
 * @param {number} node
 * @returns {Phrase}
 */
function scorePhrase({ memory }, node) {
  const weighing = memory.marks.weighing.get(node);
  return weighing ? [` It scored ${scoreText(stepOf(weighing).weight)} in tick ${weighing.frame.tick}.`] : [];
}

/**
 * @param {Model} model
 * @param {Tree} tree
 * @param {number} node
 */
function triggersElement(model, tree, node) {
  const group = element("fieldset", "triggers", element("legend", "", "Pause when it"));
  for (const [trigger, label] of Object.entries(triggersFor(tree, node))) {
    const box = Object.assign(element("input"), { type: "checkbox", value: trigger });

    group.append(element("label", "", box, label));
  }
  group.onchange = () => {
    const on = [...group.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value);
    model.command({ do: "break", node: model.selection?.node, on });
  };
  return group;
}

/**
 * The selected node: what its file says, how it last ended, and its breakpoint.
 * @param {Model} model
 * @param {View} view
 */
export function renderNode(model, view) {
  const { tree } = view.frame;
  const node = model.selectedIn(tree);
  byId("no-node").hidden = node !== undefined;
  byId("node-details").hidden = node === undefined;
  if (node !== undefined) {
    const key = `${tree.serial} ${node}`;
    const status = phraseElement([...statusPhrase(view, node), ...scorePhrase(view, node)]);
    showOne(byId("node-facts"), key, () => factsElement(tree, node));
    showOne(byId("node-status"), status.textContent, () => status);
    showOne(byId("node-triggers"), tree.nodes[node].kind, () => triggersElement(model, tree, node));
    // Only a change from the game moves the boxes, or each redraw would undo a click that is on its way.
    const triggers = model.breakpoints.get(node) ?? [];
    if (byId("node-triggers").dataset.shown !== `${key} ${triggers}`) {
      byId("node-triggers").dataset.shown = `${key} ${triggers}`;
      byId("node-triggers")
        .querySelectorAll("input")
        .forEach((box) => (box.checked = triggers.includes(box.value)));
    }
    byId("node-triggers").hidden = !model.isLiveTree(tree);
  }
}

import { byId, element, setText, showList } from "../../dom.js";
import { placeOf } from "../../tree.js";
import { durationText, nameOf } from "../../wording.js";

/** @import { Model, View } from "../model.js" */

const mostRows = 50;

/**
 * The hooks of each node of the tree in view, over the frames up to the one in view. The dearest come first.
 * @param {View} view
 */
function costsOf({ frames, index, frame }) {
  /** @type {Map<number, {node: number, calls: number, total: number, longest: number}>} */
  const costs = new Map();
  for (let earlier = index; frames[earlier]?.tree === frame.tree; --earlier) {
    for (const { node, ns } of frames[earlier].steps) {
      if (ns) {
        const cost = costs.get(node) ?? { node, calls: 0, total: 0, longest: 0 };
        cost.calls += 1;
        cost.total += ns;
        cost.longest = Math.max(cost.longest, ns);
        costs.set(node, cost);
      }
    }
  }
  return [...costs.values()].sort((left, right) => right.total - left.total).slice(0, mostRows);
}

/**
 * The time spent in each callback.
 * @param {Model} model
 * @param {View} view
 */
export function renderCosts(model, view) {
  const { tree } = view.frame;
  const costs = costsOf(view);
  showList(
    byId("cost-rows"),
    costs,
    ({ node }) => `${tree.serial} ${node}`,
    ({ node }) => {
      const name = element("th", "", nameOf(tree, node).text, element("span", "note", ` :${tree.nodes[node].line}`));
      const row = element("tr", "", name, element("td"), element("td"), element("td"));
      row.title = placeOf(tree.nodes[node]);
      row.onclick = () => model.select({ tree, node });
      return row;
    },
    (row, { calls, total, longest }) => {
      [String(calls), durationText(total / calls), durationText(longest)].forEach((text, cell) =>
        setText(row.cells[cell + 1], text),
      );
      row.style.setProperty("--share", `${(100 * total) / costs[0].total}%`);
    },
  );
}

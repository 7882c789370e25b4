// A file's name is its path from the editor's folder. A tree names another by a path from its own folder.

export const treeEnding = ".tree.json";
export const scenarioEnding = ".scenario.json";

/**
 * @param {string} file
 * @param {string} path As that file writes it.
 */
export function nameBeside(file, path) {
  const steps = file.split("/").slice(0, -1);
  for (const step of path.split(/[/\\]/)) {
    if (step === ".." && steps.length > 0 && steps.at(-1) !== "..") {
      steps.pop();
    } else if (step !== "." && step !== "") {
      steps.push(step);
    }
  }
  return steps.join("/");
}

/**
 * How `file` writes `name`.
 * @param {string} file
 * @param {string} name
 */
export function pathFrom(file, name) {
  const [from, to] = [file.split("/").slice(0, -1), name.split("/")];
  const apart = from.findIndex((step, rank) => step !== to[rank]);
  const shared = apart < 0 ? from.length : apart;
  return [...from.slice(shared).map(() => ".."), ...to.slice(shared)].join("/");
}

/**
 * @param {string} typed
 * @param {string} ending
 */
export function withEnding(typed, ending) {
  return typed.endsWith(ending) ? typed : typed + ending;
}

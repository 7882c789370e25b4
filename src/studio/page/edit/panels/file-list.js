// The folder's trees, and where in them the user is.
import { byId, element, inputById, makeOneTabStop, rowButton, setText, showList } from "../../dom.js";
import { leaveSubtree } from "../file-actions.js";
import { attempt } from "../model.js";
import { treeEnding } from "../tree/file-names.js";
import { button, showParts, text } from "./parts.js";

/** @import { Editor } from "../editor.js" */
/** @import { EditModel } from "../model.js" */

makeOneTabStop(byId("files"));

/**
 * Why there is no diagram.
 * @param {EditModel} model
 */
function emptyText({ workspace: { listing }, file, name }) {
  if (!listing.exists) {
    return `There is no folder ${listing.path}.`;
  }
  if (!file) {
    return `There are no trees in ${listing.path} yet.`;
  }
  if (file.fault) {
    return `${name} cannot be opened: ${file.fault}.`;
  }
  return name.endsWith(treeEnding) ? "This file is not a tree in JSON. Put its text right, and it will be drawn." : "";
}

/** @param {Editor} editor */
export function renderFiles(editor) {
  const { model } = editor;
  const { workspace, name, callers, file } = model;
  const unsaved = new Set(workspace.unsaved.map((each) => each.name));
  const open = (/** @type {string} */ other) => attempt(() => model.open(other).then(() => editor.focusDiagram()));
  showList(
    byId("files"),
    workspace.names.filter((each) => each.endsWith(treeEnding) || unsaved.has(each)),
    (each) => each,
    (each) =>
      Object.assign(
        rowButton("file", () => open(each), element("span", "", each.replace(/\.tree\.json$/, ""))),
        { title: each },
      ),
    (row, each) => {
      row.ariaCurrent = String(each === name);
      row.classList.toggle("unsaved", unsaved.has(each));
    },
  );
  setText(byId("files-note"), workspace.listing.isCutShort ? "The folder is too large to list whole." : "");
  showParts(byId("trail"), [
    ...callers.map((caller, rank) => ({
      ...button(caller, () => leaveSubtree(model, rank).then(() => editor.focusDiagram())),
      key: String(rank),
    })),
    text("h1", "", name),
    text("span", "note", file && !file.disk.version ? "not on disk" : (file?.disk.isReadOnly && "read-only") || ""),
  ]);
  setText(byId("save-files"), unsaved.size > 1 ? `Save ${unsaved.size} files` : "Save");
  inputById("save-files").disabled = unsaved.size === 0;
  setText(byId("nothing"), model.outline ? "" : emptyText(model));
  byId("first-tree").hidden = Boolean(file) || !workspace.listing.exists;
  document.title = `${unsaved.size > 0 ? "• " : ""}${name ? `${name} · ` : ""}Graft`;
}

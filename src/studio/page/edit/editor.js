import { byId, element, inputById, setText } from "../dom.js";
import { notify } from "../notice.js";
import { keyText } from "../shortcuts.js";
import { Clipboard } from "./clipboard.js";
import { commandsOf } from "./commands.js";
import { startDrag } from "./dragging.js";
import { ask } from "./files/server.js";
import { LiveNodes } from "./live.js";
import { attempt, EditModel } from "./model.js";
import { NodeActions } from "./node-actions.js";
import { renderAlerts } from "./panels/alerts.js";
import { renderFiles } from "./panels/file-list.js";
import { Palette } from "./panels/palette.js";
import { renderProblems } from "./panels/problem-list.js";
import { SidePanel } from "./panels/side-panel.js";
import { TextPane } from "./panels/text-pane.js";
import { Refusal } from "./refusal.js";
import { sceneOf } from "./scene.js";
import { Trial } from "./trial.js";

/** @import { Model } from "../debug/model.js" */
/** @import { Diagram } from "../diagram/diagram.js" */
/** @import { Shortcut } from "../shortcuts.js" */
/** @import { Aimer } from "./dragging.js" */
/** @import { Listing } from "./files/server.js" */
/** @import { Path } from "./text/syntax.js" */

/** `render` draws at once what `changed` has asked for. @typedef {{changed(): void, render(): void}} Screen */

/** @type {Shortcut[]} */
const diagramKeys = [
  { keys: ["Enter"], does: "In the diagram: opens a subtree, or the node's fields" },
  { keys: ["Shift+ArrowDown"], does: "In the diagram: selects several, as Shift and a click does" },
];

/**
 * Does `work` again and again, and rests ten times as long as it took, so that a large folder costs little.
 * @param {() => Promise<unknown>} work
 * @param {number} leastMilliseconds
 */
function poll(work, leastMilliseconds) {
  setTimeout(async () => {
    const start = performance.now();
    await work().catch(() => {});
    setTimeout(() => poll(work, leastMilliseconds), Math.min(5000, 10 * (performance.now() - start)));
  }, leastMilliseconds);
}

/** The mode of the page that changes trees. */
export class Editor {
  /** @type {Shortcut[]} */
  shortcuts = [];
  #revisionShown = -1;

  /**
   * Gives nothing unless the server allows editing.
   * @param {Diagram} diagram
   * @param {Model} game
   * @param {Screen} screen
   * @param {string | null} wantedFile
   */
  static async start(diagram, game, screen, wantedFile) {
    const listing = await ask("list", {}).catch(() => undefined);
    const editor = listing && new Editor(listing, diagram, game, screen);
    await attempt(() => editor && editor.#begin(wantedFile));
    return editor;
  }

  /**
   * @param {Listing} listing
   * @param {Diagram} diagram
   * @param {Model} game
   * @param {Screen} screen
   */
  constructor(listing, diagram, game, screen) {
    this.diagram = diagram;
    this.game = game;
    this.screen = screen;
    /** @type {EditModel} */
    this.model = new EditModel(listing, { changed: screen.changed, textChanged: () => this.trial.follow() });
    /** @type {Trial} */
    this.trial = new Trial(this.model, game);
    this.liveNodes = new LiveNodes(screen.changed);
    this.actions = new NodeActions(this.model, (path) => this.focusField(path));
    this.clipboard = new Clipboard(this.actions);
    this.sidePanel = new SidePanel(this);
    this.palette = new Palette(this);
    this.textPane = new TextPane(this.model, () => this.renderNow());
  }

  /** @param {string | null} wantedFile */
  async #begin(wantedFile) {
    const { model, trial } = this;
    const { workspace } = model;
    await trial.look();
    this.#offerCommands();
    poll(() => workspace.read(), 250);
    poll(() => Promise.all([workspace.list(), trial.isOffered && trial.look()]), 1000);
    addEventListener("pagehide", () => model.finishAllTyping());
    addEventListener("beforeunload", (event) => {
      if (model.finishAllTyping() || workspace.store.isFull) {
        event.preventDefault();
      }
    });
    if ((await workspace.restoreDrafts()) > 0) {
      notify("Your unsaved edits are back.", "reload");
    }
    const first = wantedFile || workspace.listing.first || workspace.unsaved[0]?.name || workspace.trees[0];
    await (first && model.open(first));
  }

  #offerCommands() {
    const commands = commandsOf(this);
    for (const { tool, button, does, keys, run } of commands.filter((command) => command.tool || command.button)) {
      const made = button ? byId(button) : byId("tools").appendChild(element("button", "", tool ?? ""));
      made.title = `${does} (${keyText(keys[0])})`;
      made.onclick = () => {
        this.model.finishTyping();
        this.focusDiagram();
        run();
      };
    }
    byId("first-tree").onclick = () => byId("new-tree").click();
    const keyed = commands.filter(({ keys }) => keys.length > 0);
    this.shortcuts = [
      ...diagramKeys,
      ...keyed.map((command) => (command.isNative ? { ...command, run: undefined } : command)),
    ];
  }

  /** Whether there is an agent to debug. */
  get hasGame() {
    return !this.trial.isOffered || this.trial.tree !== "";
  }

  /** Opens the file of the node that is selected in the debugger, or else the agent's tree. */
  showSource() {
    const { model, game } = this;
    const tree = game.view?.frame.tree;
    const selected = tree && game.selectedIn(tree);
    const node = tree?.nodes[selected ?? 0];
    const keepsOpenFile = selected === undefined && (this.trial.isOffered || model.callers.length > 0);
    attempt(async () => {
      if (node && !keepsOpenFile) {
        const name = await this.liveNodes.nameOf(node.file);
        if (!name) {
          throw new Refusal(`${node.file} is not in the folder that may be edited.`);
        }
        await (name === model.name || model.open(name));
        if (model.outline && selected !== undefined) {
          model.select([model.outline.pathAt(node)]);
        }
      }
    });
  }

  renderNow() {
    this.model.changed();
    this.screen.render();
  }

  focusDiagram() {
    this.renderNow();
    byId("viewport").focus();
  }

  /** @param {Path} [path] Without one, it goes to the first field that must be filled in, or else to the diagram. */
  focusField(path) {
    this.sidePanel.focusField(path) || this.focusDiagram();
  }

  /** @param {import("./panels/side-panel.js").PanelName} name */
  showPanel(name) {
    this.sidePanel.goTo(name);
  }

  /**
   * @param {PointerEvent} press
   * @param {string} label
   * @param {Aimer} aimer
   */
  drag(press, label, aimer) {
    const { model } = this;
    const { outline } = model;
    if (outline) {
      startDrag(press, {
        camera: this.diagram.camera,
        outline,
        label,
        aimer,
        isCurrent: () => model.outline === outline,
      });
    }
  }

  render() {
    const { model, game, trial } = this;
    const { outline } = model;
    const focused = document.activeElement;
    const wasEmpty = document.body.classList.contains("is-empty");
    document.body.classList.toggle("is-empty", !outline);
    document.body.classList.remove("is-recording");
    // An agent's ticks redraw only the diagram.
    if (this.#revisionShown !== model.revision) {
      this.#revisionShown = model.revision;
      this.sidePanel.render();
      this.palette.render();
      this.textPane.render();
      renderProblems(this);
      renderAlerts(model);
    }
    renderFiles(this);
    byId("run").hidden = !trial.isOffered;
    byId("stop").hidden = byId("keep").hidden = !trial.tree;
    setText(byId("run"), trial.tree && trial.tree === (model.callers[0] ?? model.name) ? "Restart" : "Run");
    inputById("run").disabled = !outline;
    if (outline) {
      this.diagram.render(sceneOf(this, outline, this.hasGame && game.hasGame ? game.view : undefined));
    }
    // The arrow keys would otherwise do nothing once a fix or an undo has taken a control away, or the diagram is back.
    if (focused?.isConnected === false || (wasEmpty && outline && focused === document.body)) {
      byId("viewport").focus();
    }
  }
}

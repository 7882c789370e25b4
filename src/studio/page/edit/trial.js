import { notify } from "../notice.js";
import { shortName } from "../wording.js";
import { askForName } from "./chooser.js";
import { ask, coalesced } from "./files/server.js";
import { Refusal } from "./refusal.js";
import { JsonText } from "./text/json-text.js";
import { nameBeside, scenarioEnding, withEnding } from "./tree/file-names.js";

/** @import { Model } from "../debug/model.js" */
/** @import { EditModel } from "./model.js" */

/** Running a tree without its game, as it is in the page. Only `graft edit` offers that. */
export class Trial {
  isOffered = false;
  /** The name of the one that runs, or nothing. */
  tree = "";

  /**
   * @param {EditModel} model
   * @param {Model} game
   */
  constructor(model, game) {
    this.model = model;
    this.game = game;
  }

  /** @param {import("./files/server.js").Requests["trial"][0]} request */
  async #ask(request) {
    const answer = await ask("trial", request);
    this.isOffered = true;
    if (answer.tree !== this.tree) {
      this.tree = answer.tree;
      this.model.changed();
    }
    return answer;
  }

  /** Another tab may have started or stopped it. */
  look() {
    return this.#ask({ do: "look" }).catch(() => {});
  }

  follow = coalesced(async () => {
    await (this.tree && this.#ask({ do: "follow", drafts: this.model.workspace.drafts }).catch(() => {}));
  });

  async start() {
    await this.model.finishAllTyping();
    const { callers, name, workspace } = this.model;
    this.model.requireOutline();
    const { fault } = await this.#ask({ do: "start", tree: callers[0] ?? name, drafts: workspace.drafts });
    if (fault) {
      throw new Refusal(`It cannot run: ${fault}.`);
    }
    this.game.command({ do: "resume" });
    this.game.goLive();
  }

  stop() {
    return this.#ask({ do: "stop" });
  }

  /** Saves the trees, since the test is of those on disk, and then writes the run beside them as a scenario. */
  async keep() {
    const { tree, model } = this;
    const { workspace } = model;
    if (!tree) {
      throw new Refusal("Run the tree first (R).");
    }
    await model.finishAllTyping();
    await workspace.save();
    const { test, fault } = await this.#ask({ do: "keep" });
    if (!test) {
      throw new Refusal(`The run cannot be kept: ${fault}. Run the tree again.`);
    }
    const typed = await askForName("Keep as a test named", `${shortName(tree)}-`);
    const name = nameBeside(tree, withEnding(typed.replace(/[/\\]/g, "-"), scenarioEnding));
    (await workspace.create(name)).replace(new JsonText(test));
    model.textChanged();
    await workspace.save();
    notify(`Saved ${name}, for graft test.`, "reload");
  }
}

import test from "node:test";

import { programPath } from "../support/programs.mjs";
import { checkConformance, startPlayer } from "./conformance.mjs";

test("the C API passes the conformance scenarios, with the hashes and saves of C++", (t) =>
  checkConformance(startPlayer(t, programPath("graft_c_player"))));

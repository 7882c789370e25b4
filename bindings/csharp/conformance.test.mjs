// GRAFT_CSHARP_TESTS names the tests' assembly, and the C API's library is where both runtimes find it.
import test from "node:test";

import { checkConformance, startPlayer } from "../../tests/bindings/conformance.mjs";

for (const runtime of ["dotnet", "mono"]) {
  test(`C# passes the conformance scenarios under ${runtime}, with the hashes and saves of C++`, (t) =>
    checkConformance(startPlayer(t, runtime, process.env.GRAFT_CSHARP_TESTS, "play")));
}

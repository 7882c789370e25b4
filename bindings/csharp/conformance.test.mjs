import test from "node:test";

import { checkConformance, startPlayer } from "../../tests/bindings/conformance.mjs";

for (const [runtime, framework] of Object.entries({ dotnet: "net8.0", mono: "netstandard2.1" })) {
  test(`C# passes the conformance scenarios under ${runtime}, with the hashes and saves of C++`, (t) =>
    checkConformance(startPlayer(t, runtime, `build/csharp/bin/Tests/release_${framework}/Tests.dll`, "play")));
}

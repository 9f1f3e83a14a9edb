import { AixplainDecoder } from "../../../src/adapters/aixplain/decoder.js";
import { conformance, fuzz } from "../conformance.js";
import { FOUND, OLDER, SCENES } from "./samples.js";
import { connect, platform, running, success } from "./server.js";

conformance({ transport: connect, backend: (scene) => platform(SCENES[scene]) });

fuzz({
  decoder: () => new AixplainDecoder({ tasks: [{ name: "Find", dependencies: [] }] }),
  input: (data) => data,
  makes: ["text", "step", "file", "notice"],
  samples: [
    running({ steps: [{ ...FOUND, id: "a", task: "Find", start_time: "2031-03-01" }] }, { progress: { stage: "a" } }),
    running({
      intermediate_steps: [
        { agent: "mentalist", output: [{ name: "Find", agent: "Guide", dependencies: ["Find"] }, "a"] },
        OLDER,
      ],
    }),
    success({
      output: { a: 1 },
      artifacts: [{ name: "a", url: "b" }],
      governance: { status: "BLOCKED" },
      executionStats: { credits: 1, diagnosticErrorCodes: ["A"] },
    }),
    { status: "FAILED", data: { error: "a" } },
  ],
});

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
/** A WAV file of four silent samples. */
const SILENCE = "UklGRigAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQQAAACAgICA";

export const figure = {
  data: [
    { type: "bar", name: "Refunds", x: ["North", "South"], y: [120, 340] },
    { type: "bar", name: "Returns", x: ["North", "South"], y: [80, 150] },
  ],
  layout: { title: { text: "Refunds by region" } },
};

function review(turn) {
  turn.step({ title: "Reading the ledger", input: { year: 2031 } });
  turn.text("## Refunds\n\nThey rose by **12%** in the [South](/south).\n\n- Late\n- Damaged\n\n> Unaudited\n\n");
  turn.text("| Zone | Cases |\n|---|--:|\n| North | 4 |\n\n```sql\nSELECT 1 FROM refunds\n```");
  turn.table({ title: "Largest", columns: ["Order", "Amount"], rows: [[7300000000000000123n, 24]] });
  turn.chart({ figure });
  turn.graph({
    title: "Routes",
    nodes: [
      { id: 1, label: "Leeds depot", group: "Depot" },
      { id: 2, label: "York shop", group: "Shop" },
    ],
    edges: [{ id: 1, source: 1, target: 2 }],
  });
  const regions = { type: "array", title: "Regions", uniqueItems: true, items: { enum: ["EMEA", "APAC", "AMER"] } };
  turn.approval({
    id: "refund",
    tool: "refund",
    title: "Refund the order",
    schema: { type: "object", properties: { amount: { type: "integer", minimum: 1 }, regions } },
    values: { amount: 24, regions: ["EMEA"] },
  });
}

/** All that needs more of a policy than `default-src 'self'`, and the lazy views that a review leaves out. */
function extras(turn) {
  turn.text("The slope is $\\frac{a}{b} + \\begin{pmatrix}1 & 2\\end{pmatrix}$.");
  turn.chart({ title: "Heat", figure: { data: [{ type: "heatmap", z: [[1, 2]], name: "<b>Heat</b>" }] } });
  turn.chart({ title: "Points", figure: { data: [{ type: "scattergl", x: [1, 2], y: [3, 4] }] } });
  turn.file({ name: "pixel.png", mediaType: "image/png", base64: PIXEL });
  turn.file({ name: "silence.wav", mediaType: "audio/wav", base64: SILENCE });
}

/** The one agent that every host talks to. */
export function agent(turn) {
  const answer = turn.answerTo("refund");
  if (answer?.decision === "approve") {
    const { amount, regions } = answer.values;
    turn.text(`Refunded ${amount} in ${regions.join(" and ")}.`);
    turn.file({ name: "refunds.txt", mediaType: "text/plain", text: `Łódź: ${amount}` });
  } else if (turn.question === "Review the refunds") review(turn);
  else if (turn.question === "Show the extras") extras(turn);
  else turn.text(`You said: ${turn.question}`);
}

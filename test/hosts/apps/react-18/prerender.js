import { readFileSync, writeFileSync } from "node:fs";
import { renderToString } from "react-dom/server";
import { app } from "./app.js";

// React's warnings fail the build.
console.error = (...warning) => {
  throw new Error(warning.join(" "));
};

const page = readFileSync("dist/index.html", "utf8");
writeFileSync(
  "dist/index.html",
  page.replace("</main>", () => `${renderToString(app)}</main>`),
);

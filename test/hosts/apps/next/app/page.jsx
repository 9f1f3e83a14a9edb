import { Markdown } from "agentpane";
import { history } from "../history.js";
import { Assistant } from "./assistant.jsx";

export default function Page() {
  return (
    <main style={{ height: "85vh" }}>
      <Markdown text="Drawn by a *server component*." />
      <Assistant messages={history} />
    </main>
  );
}

import { AgentChat, type ChatHandle, ChatLauncher, http, Table } from "agentpane";
import type { AgentPaneElement } from "agentpane/element";
import { createRef } from "react";

const transport = http({ url: "/api/agent" });

export const views = (
  <>
    <AgentChat ref={createRef<ChatHandle>()} transport={transport} components={{ Header: () => <h2>Sales</h2> }} />
    <ChatLauncher transport={transport} shape="drawer" onOpenChange={({ open }) => open} />
    {/* @ts-expect-error: not a shape */}
    <ChatLauncher transport={transport} shape="sheet" />
    <Table part={{ columns: ["Order"], rows: [[88]] }} />
  </>
);

export const element: AgentPaneElement = document.createElement("agent-pane");
element.addEventListener("ap-signal", ({ detail }) => detail.name.length);

import type { SignIn } from "agentpane";
import type { ComponentProps } from "react";

type Options = Pick<ComponentProps<typeof SignIn>, "onSignIn" | "connections">;

const POLL = 500;

const endpoint = (name: string, flow = ""): string => `/api/identity/${name}?flow=${encodeURIComponent(flow)}`;

async function call<Reply>(url: string, signal: AbortSignal, body?: object): Promise<Reply> {
  const post = body && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(url, { ...post, signal });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

/** What the host gives the chat so that readers can sign in. Secrets go from here to the identity endpoints alone. */
export const signInOptions: Options = {
  async connections({ request, signal }) {
    if (request.connection === "warehouse")
      return { description: "Here, the user is “demo” and the password is “open-sesame”." };
    // For the next two, the agent names only the connection.
    if (request.connection === "weather") return { method: "api-key", description: "Here, the key is “demo-key-123”." };
    if (request.connection !== "tickets") return undefined;
    return { method: "device-code", ...(await call<object>(endpoint("code", request.id), signal, {})) };
  },

  async onSignIn({ request, credentials, signal }) {
    if (credentials) return call<void>(endpoint("secret", request.id), signal, credentials);
    while (!(await call<{ connected: boolean }>(endpoint("status", request.id), signal)).connected) {
      await new Promise((resolve) => setTimeout(resolve, POLL));
    }
  },
};

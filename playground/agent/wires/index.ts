/** Serves the playground's agent at `/api/wire/<name>`, in the protocol of that name. */
export async function serveWire(request: Request): Promise<Response> {
  const name = new URL(request.url).pathname.split("/")[3];
  return Response.json({ message: `There is no wire named "${name}".` }, { status: 404 });
}

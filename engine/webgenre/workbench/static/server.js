// Requests to the server, and addresses within the workbench.

/** Who is signed in, and what the server was started with. */
export const session = {};

/** @param {string} path @param {object} [parameters] Lists are repeated, and empty values left out. */
export function address(path, parameters = {}) {
  const pairs = Object.entries(parameters).flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
  const query = String(new URLSearchParams(pairs.filter(([, value]) => value)));
  return query ? `${path}?${query}` : path;
}

/** Puts a view's state into the address without showing it anew, so that Back and a reload find it. A view that is being left has no say.
 * @param {Element} view @param {string} href */
export function noteAddress(view, href) {
  if (view.isConnected && !view.closest("main[aria-busy]")) history.replaceState(null, "", href);
}

/** Throws the server's own message, with its `status`. @param {string} method @param {string} path @param {Blob | object} [body] */
export async function request(method, path, body) {
  const isJson = body && !(body instanceof Blob);
  const sent = isJson ? { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } } : { body };
  const response = await fetch(path, { method, ...sent }).catch(() => {
    throw new Error("The server does not answer. Is `webgenre serve` still running?");
  });
  if (response.ok) return response;
  if (response.status === 401 && session.role) location.reload();
  const answer = await response.json().catch(() => ({ error: `The server answered with ${response.status}.` }));
  throw Object.assign(new Error(answer.error), { status: response.status });
}

/** @param {string} path @param {object} [parameters] */
export const get = async (path, parameters) => (await request("GET", address(path, parameters))).json();

/** @param {string} path @param {Blob | object} body */
export const post = async (path, body) => (await request("POST", path, body)).json();

/** @param {string} id @param {string} [part] */
export const pagePath = (id, part) => `/ui/pages/${encodeURIComponent(id)}${part ? `/${part}` : ""}`;

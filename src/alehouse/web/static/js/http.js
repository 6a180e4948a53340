// Requests to our own server.

import { _ } from "./words.js";

export const POCKET = "pocket" in document.documentElement.dataset;
// With no server, a request may have to wait for Python to start.
export const PATIENCE = POCKET ? 60000 : 8000;

/** The server answered, and said no. Any other error means that it wasn't reached. */
export class Refusal extends Error {
  constructor(status, { code, message }) {
    super(message);
    Object.assign(this, { status, code });
  }
}

/** Why a request failed, for the player. */
export const reason = (error) =>
  error instanceof Refusal ? error.message : _("The table can't be reached. Try again.");

/** Whether the server may have done what it was asked, although the request failed. */
export const inDoubt = (error) => !(error instanceof Refusal) || error.status >= 500;

export function address(path, query = {}) {
  const url = new URL(path, location.href);
  for (const [name, value] of Object.entries(query)) {
    if (value !== null && value !== undefined) url.searchParams.set(name, value);
  }
  return url;
}

async function request(url, options) {
  const impatience = new AbortController();
  const timer = setTimeout(() => impatience.abort(), PATIENCE);
  try {
    const response = await fetch(url, { ...options, cache: "no-store", signal: impatience.signal });
    if (response.status === 204) return null;
    const answer = await response.json();
    if (!response.ok) throw new Refusal(response.status, answer);
    return answer;
  } finally {
    clearTimeout(timer);
  }
}

const JSON_TYPE = "application/json";

export const get = (path, query) =>
  request(address(path, query), { headers: { Accept: JSON_TYPE } });

export const post = (path, body = {}) =>
  request(path, {
    method: "POST",
    headers: { Accept: JSON_TYPE, "Content-Type": JSON_TYPE },
    body: JSON.stringify(body),
  });

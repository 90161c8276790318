// The browser's end of broadcast.py, and requests that answer in one shape.

const SILENCE_MS = 6000;
const RETRY_MS = [200, 500, 1000, 2000];

/**
 * Calls onPicture(picture) at each change, and onLink(true or false) as the server is heard or lost.
 * `opening()` is sent at each connection. Returns a function that connects afresh.
 */
export function follow(path, { opening = () => ({}), onPicture, onLink = () => {} }) {
  let socket, timer, failures = 0, heardAt = 0;

  function after(ms, action) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function hangUp() {
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function lost() {
    hangUp();
    onLink(false);
    after(RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)], connect);
  }

  function connect() {
    hangUp();
    socket = new WebSocket(location.origin.replace(/^http/, "ws") + path);
    socket.onopen = () => socket.send(JSON.stringify(opening()));
    socket.onclose = lost;
    socket.onmessage = ({ data }) => {
      failures = 0;
      heardAt = Date.now();
      after(SILENCE_MS, lost);
      if (data) onPicture(JSON.parse(data));
      onLink(true);
    };
    after(SILENCE_MS, lost);
  }

  // A phone that slept holds a dead socket, and its timers stood still.
  function wake() {
    if (document.hidden || Date.now() - heardAt < SILENCE_MS / 2) return;
    onLink(false);
    connect();
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  connect();
  return connect;
}

/** Resolves to the server's JSON with its `status`. No answer at all is status 0. */
export async function post(path, body, token) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), SILENCE_MS);
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
      body: JSON.stringify(body),
      signal: giveUp.signal,
    });
    return { ...(await response.json()), status: response.status };
  } catch {
    return { ok: false, status: 0, error: { code: "no-answer", message: "The server did not answer." } };
  } finally {
    clearTimeout(timer);
  }
}

/** crypto.randomUUID needs HTTPS, which a table's own network does not have. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

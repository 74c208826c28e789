/** The server said no, or could not be reached. The message is for the player. */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * @param {string} method
 * @param {string} path Under /api/v1/.
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function request(method, path, body) {
  let response;
  let answer;
  try {
    response = await fetch(`/api/v1/${path}`, {
      method,
      headers: {
        "Content-Type": "application/json",
        "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "",
      },
      body: body && JSON.stringify(body),
    });
    answer = await response.json();
  } catch {
    throw new Refusal("offline", "The server cannot be reached. Check your connection.");
  }
  if (!response.ok) throw new Refusal(answer.code, answer.message);
  return answer;
}

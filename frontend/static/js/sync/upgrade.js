/** Reads what release 530bd53 stored as today's records. */

/**
 * @param {[string, any]} change
 * @returns {[string, unknown]}
 */
export function upgraded([key, value]) {
  if (key === "notice" && typeof value === "string") return [key, [{ text: value, kept: true }]];
  // A hint that was asked for and never given.
  if (value?.command?.type === "hint" && value.unchecked === false) return [key, undefined];
  if (!value?.allowed) return [key, value];
  const { allowed, state, ...rest } = value;
  const added = {
    terms: {
      time_limit_ms: state.time_limit_ms,
      pausable: allowed.includes("pause"),
      coachable: allowed.includes("hint"),
      one_try: Boolean(state.contest ?? state.puzzle),
      ranked_until: null,
      most_moves: state.puzzle?.moves ?? null,
    },
    touched: Boolean(state.moves || state.advice || rest.line?.steps.length),
    was_paused: false,
    followed_by: null,
    midway: Boolean(state.puzzle),
  };
  return [key, { ...rest, state: { ...added, ...state } }];
}

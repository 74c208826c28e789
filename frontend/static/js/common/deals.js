/** @param {{ contest?: string | null }} game */
export function contestOf({ contest }) {
  const [kind, id] = contest?.split(":") ?? [];
  return { raceId: kind === "race" || kind === "challenge" ? id : null, isDaily: kind === "daily" };
}

/** @param {{ contest?: string | null }} game */
export function contestOf({ contest }) {
  const [kind, id] = contest?.split(":") ?? [];
  return { raceId: kind === "race" ? id : null, isDaily: kind === "daily" };
}

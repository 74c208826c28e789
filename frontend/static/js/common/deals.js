/** @param {HTMLInputElement} field Its pattern allows a leading # and grouped digits. */
export const dealNumberIn = (field) =>
  field.value ? Number(field.value.replace(/\D/g, "")) : undefined;

/** @param {{ contest?: string | null }} game */
export function contestOf({ contest }) {
  const [kind, id] = contest?.split(":") ?? [];
  return { raceId: kind === "race" ? id : null, isDaily: kind === "daily" };
}

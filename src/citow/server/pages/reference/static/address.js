// What the reader has typed or chosen is kept in the address, so it can be shared or come back to.

export const recall = (name) => new URLSearchParams(location.search).get(name) ?? "";

export function keep(values) {
  const address = new URL(location);
  for (const [name, value] of Object.entries(values)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  address.hash = "";
  history.replaceState(null, "", address);
}

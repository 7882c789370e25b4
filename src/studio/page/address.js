// What the page shows stands after the "#" of its address, so that a reload comes back to it.

/** @param {"agent" | "edit"} name */
export function addressPart(name) {
  return new URLSearchParams(location.hash.slice(1)).get(name);
}

/**
 * @param {"agent" | "edit"} name
 * @param {string | null} value
 */
export function setAddressPart(name, value) {
  if (addressPart(name) !== value) {
    const others = [...new URLSearchParams(location.hash.slice(1))].filter(([other]) => other !== name);
    history.replaceState(null, "", `#${new URLSearchParams(value === null ? others : [...others, [name, value]])}`);
  }
}

/**
 * The JSON for a value that a user typed: text needs no quotes, and a vec3 or a list no brackets.
 * @param {string} typed
 * @param {string} type
 */
export function jsonFor(typed, type) {
  if (type === "string" || type === "tree") {
    return /^".*"$/s.test(typed) ? typed : JSON.stringify(typed);
  }
  // An input method for Chinese or Japanese gives full-width digits and commas.
  const plain = /["']/.test(typed) ? typed.trim() : typed.normalize("NFKC").trim();
  if (type === "entity" && plain === "none") {
    return "0";
  }
  return (type === "vec3" || type.endsWith("[]")) && !plain.startsWith("[") ? `[${plain}]` : plain;
}

// Changes to a draft, which is plain data. A path leads to one value in it.

/** Puts `value` at `path`, making the tables and lists on the way. Null removes what is there. */
export function put(draft, [key, ...rest], value) {
  if (Array.isArray(draft)) while (draft.length < key) draft.push({});
  if (rest.length) {
    draft[key] ??= typeof rest[0] === "number" ? [] : {};
    put(draft[key], rest, value);
    if (Array.isArray(draft[key]) && !draft[key].length) delete draft[key];
  } else if (value !== null) draft[key] = value;
  else if (Array.isArray(draft)) draft.splice(key, 1);
  else delete draft[key];
}

export function valueIn(control) {
  if (control.matches("button")) return JSON.parse(control.dataset.value);
  if (control.matches("select")) return JSON.parse(control.value);
  if (control.matches("fieldset")) {
    return [...control.querySelectorAll(":checked")].map((box) => box.value);
  }
  return control.type === "checkbox" ? control.checked : control.value;
}

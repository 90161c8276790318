// What a phone remembers. Where storage is forbidden, the tab's history still outlives a reload.

export function recall(name) {
  try {
    return localStorage.getItem(`dueltable.${name}`) ?? history.state?.[name];
  } catch {
    return history.state?.[name];
  }
}

export function remember(name, value) {
  history.replaceState({ ...history.state, [name]: value }, "");
  try {
    localStorage.setItem(`dueltable.${name}`, value);
  } catch {
    // The history has it.
  }
}

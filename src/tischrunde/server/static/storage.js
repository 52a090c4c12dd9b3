// What this browser remembers. Its storage may be full or switched off, which must not break a page.

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`tischrunde-${key}`));
  } catch {
    return null;
  }
}

/** Null forgets. Says whether it worked. */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`tischrunde-${key}`);
    else localStorage.setItem(`tischrunde-${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

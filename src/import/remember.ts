const MOST_REMEMBERED = 50_000;

/** The value under a key, which is made if there is none. */
export function remember<Key, Value>(
  values: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  let value = values.get(key);
  if (value === undefined) {
    value = make();
    values.set(key, value);
  }
  return value;
}

/** The same function, for arguments that recur. It forgets them all whenever it has met too many. */
export function remembering<Value>(find: (text: string) => Value): (text: string) => Value {
  const values = new Map<string, Value>();
  return (text) => {
    let value = values.get(text);
    if (value === undefined && !values.has(text)) {
      if (values.size >= MOST_REMEMBERED) values.clear();
      value = find(text);
      values.set(text, value);
    }
    return value as Value;
  };
}

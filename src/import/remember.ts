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
export function remembering<Key, Value>(
  find: (key: Key) => Value,
  most = MOST_REMEMBERED,
): (key: Key) => Value {
  const values = new Map<Key, Value>();
  return (key) => {
    let value = values.get(key);
    if (value === undefined && !values.has(key)) {
      if (values.size >= most) values.clear();
      value = find(key);
      values.set(key, value);
    }
    return value as Value;
  };
}

/** Tells whether the app is open in another tab, now and at each change. */
export async function watchTabs(site: string, onChange: (otherTab: boolean) => void): Promise<void> {
  const prefix = `godwit-tab ${site} `;
  const own = prefix + crypto.randomUUID();
  const arrivals = new BroadcastChannel(prefix);
  const watched = new Set<string>();
  const watch = (name: string) => {
    if (name === own || watched.has(name)) return;
    watched.add(name);
    onChange(true);
    // A tab holds its lock until it closes or crashes.
    void navigator.locks.request(name, { mode: "shared" }, () => {
      watched.delete(name);
      onChange(watched.size > 0);
    });
  };
  arrivals.onmessage = ({ data }) => watch(data);
  await new Promise((held) => navigator.locks.request(own, () => new Promise(held)));
  arrivals.postMessage(own);
  for (const { name } of (await navigator.locks.query()).held ?? [])
    if (name?.startsWith(prefix)) watch(name);
}

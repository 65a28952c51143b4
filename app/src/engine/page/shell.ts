/** Keeps the app's own files on the device through the service worker, and hears of new releases. */
export class Shell {
  status: "fetching" | "kept" | "failed" | "unsupported" = "fetching";
  readonly #site: string;
  readonly #onChange: () => void;
  #registration: ServiceWorkerRegistration | undefined;

  constructor(site: string, onChange: () => void) {
    [this.#site, this.#onChange] = [site, onChange];
    let isControlled = !!navigator.serviceWorker?.controller;
    navigator.serviceWorker?.addEventListener("controllerchange", () => {
      // This page's files have gone with the old release.
      if (isControlled) location.reload();
      isControlled = true;
    });
  }

  get updateReady(): boolean {
    return !!this.#registration?.waiting && !!this.#registration.active;
  }

  applyUpdate(): void {
    this.#registration?.waiting?.postMessage("take-over");
  }

  /** Registers, or looks for a new release, and mends the cache if the browser has cleared it. */
  async keep(): Promise<void> {
    if (!navigator.serviceWorker || import.meta.env.DEV) return this.#set("unsupported");
    try {
      const registration = await navigator.serviceWorker.register(new URL("sw.js", this.#site));
      this.#registration = registration;
      const follow = () => {
        const { installing, waiting, active } = registration;
        for (const worker of [installing, waiting, active])
          if (worker) worker.onstatechange = () => this.#check();
      };
      registration.onupdatefound = follow;
      follow();
      registration.update().catch(() => {});
      this.#check();
    } catch {
      this.#set("failed");
    }
  }

  #check(): void {
    const { installing, waiting, active } = this.#registration as ServiceWorkerRegistration;
    if (active?.state !== "activated") {
      this.#set(installing || waiting || active ? "fetching" : "failed");
      return;
    }
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data: isWhole }) => this.#set(isWhole ? "kept" : "failed");
    active.postMessage("check", [port2]);
  }

  #set(status: Shell["status"]): void {
    this.status = status;
    this.#onChange();
  }
}

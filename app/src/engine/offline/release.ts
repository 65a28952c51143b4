/** One build of the app, as its service worker knows it. */
export interface Release {
  version: string;
  /** The page's script, by which an `index.html` shows that it belongs to this release. */
  entry: string;
  files: { path: string; integrity?: string }[];
  /** Large files that are kept only where they are used. */
  runtimes: string[];
}

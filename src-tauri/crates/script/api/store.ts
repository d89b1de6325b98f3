import { read, write } from "./host";

/**
 * The global `store` keeps up to 1 MB of JSON from step to step; variables do not last.
 * @example
 * store.set("rows", [2, 5]);
 * console.log(store.get("rows")); // → [2, 5]
 */
export class Store {
  get(key: string): unknown {
    return read({ store: String(key) }) ?? undefined;
  }

  set(key: string, value: unknown): void {
    write(JSON.stringify({ store: [String(key), value ?? null] }));
  }
}

/** @internal `store.rows = …` works too. */
export const store = new Proxy(new Store(), {
  get: (target, key): unknown =>
    typeof key === "symbol" || key in target ? Reflect.get(target, key) : target.get(key),
  set(target, key, value) {
    target.set(String(key), value);
    return true;
  },
});

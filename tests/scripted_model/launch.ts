// Starts the scripted model server for a Playwright test. `script.py` describes the replies.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export class ScriptedModel {
  private constructor(
    private process: ChildProcess,
    readonly url: string,
  ) {}

  static async start(script: { replies: object[]; key?: string; models?: string[] }) {
    const process = spawn("python3", ["-B", __dirname, JSON.stringify(script)], { stdio: ["pipe", "pipe", "inherit"] });
    const [port] = await once(process.stdout, "data");
    return new ScriptedModel(process, `http://127.0.0.1:${String(port).trim()}`);
  }

  /** Makes it the model of the app that has this home folder. */
  connect(home: string, preferences: object = {}) {
    const model = { id: "test-model", price: { input: 3, output: 15, cache_read: 0.3, cache_write: 3.75 } };
    const connection = { provider: "anthropic", base_url: this.url, model };
    mkdirSync(home, { recursive: true });
    writeFileSync(join(home, "agent.json"), JSON.stringify({ connection, preferences }));
  }

  /** Lets a reply that has `hold` go on. */
  async release() {
    await fetch(`${this.url}/release`, { method: "POST" });
  }

  async requests(): Promise<{ body: { messages: { content: { text?: string }[] }[] } }[]> {
    return (await fetch(`${this.url}/requests`)).json();
  }

  stop() {
    this.process.kill();
  }
}

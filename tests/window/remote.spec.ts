import { execFile } from "node:child_process";
import { copyFileSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { environment, program, ROOT, sidecell } from "../browser/programs";
import { expect, test } from "./desktop";

test("steps from the command line and from MCP go to the window that has the file", async ({ desktop }) => {
  const { folder, home } = desktop;
  const [book, script] = [join(folder, "book.xlsx"), join(folder, "stamp.js")];
  const shown = (cell: string) => expect.poll(() => desktop.text(`[data-cell="${cell}"]`));
  copyFileSync(join(ROOT, "samples/sample.xlsx"), book);
  writeFileSync(script, "workbook.getActiveSheet().getRange('G1').setValue('stamped')");
  await desktop.open(book);
  expect(statSync(join(home, "run")).mode & 0o777).toBe(0o700);

  sidecell(home, "run", book, script);
  await shown("G1").toBe("stamped");
  await expect.poll(() => desktop.text("[aria-label='Review changes']")).toContain("1 cell to review");
  expect(sidecell(home, "range", book, "G1")).toContain("stamped");
  expect(readFileSync(book).equals(readFileSync(join(ROOT, "samples/sample.xlsx")))).toBe(true);
  sidecell(home, "revert", book, "1");
  await shown("G1").toBe("");

  writeFileSync(join(home, "agent.json"), '{"preferences": {"mode": "confirm"}}');
  const calls = [["run_code", { code: "workbook.getActiveSheet().getRange('G2').setValue(42)" }]];
  const client = [join(ROOT, "tests/end_to_end/mcp_client.py"), JSON.stringify(calls), program("sidecell"), "mcp"];
  const answered = promisify(execFile)("python3", client, { env: environment(home) });
  await desktop.click("Accept");
  expect(JSON.parse((await answered).stdout).answers[0].failed).toBe(false);
  await shown("G2").toBe("42");
  desktop.press("ctrl+z");
  await shown("G2").toBe("");
});

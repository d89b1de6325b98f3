import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./app";

const CSV = "Item,Cost\nTea,3\nCake,5\n";

test("the welcome screen opens the sample, and later lists what was saved", async ({ app, page }) => {
  await app.start();
  await page.getByRole("button", { name: "Try the sample" }).click();
  await app.gridHasKeyboard();
  await expect.poll(() => app.window.title).toBe("Sample – Sidecell");

  app.window.chosenFiles.push(join(app.folder, "mine"));
  await page.keyboard.press("Control+S");
  await expect.poll(() => app.window.title).toBe("mine.xlsx – Sidecell");

  await app.start();
  await page.getByRole("region", { name: "Recent" }).getByText("mine.xlsx").click();
  await expect(page.getByRole("tab", { name: "Orders" })).toBeVisible();
});

test("a file that can't be opened is named, with the cause", async ({ app, page }) => {
  await app.start({ kind: "file", path: join(app.folder, "gone.xlsx") });
  await expect(page.getByRole("dialog")).toContainText("gone.xlsx does not exist");
  await page.keyboard.press("Enter");

  await app.emit("window.files_dropped", { paths: [app.file("paper.xlsx", "%PDF-1.7\n")], x: 5, y: 5 });
  await expect(page.getByRole("dialog")).toContainText("PDF");
});

test("a second workbook gets a window of its own", async ({ app }) => {
  await app.open();
  const path = app.file("costs.csv", CSV);
  app.window.chosenFiles.push(path);
  await app.menu("file.open");
  await expect.poll(() => app.window.shown).toEqual([{ kind: "file", path }]);
});

test("closing asks about unsaved work, what is still being typed included", async ({ app, page }) => {
  const path = app.file("costs.csv", CSV);
  await app.open(path);
  await app.select("B2");
  await page.keyboard.type("4");
  await app.emit("window.close_requested", null);
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect.poll(() => app.window.title).toBe("• costs.csv – Sidecell");
  expect(app.window.closed).toBe(false);

  await app.emit("window.close_requested", null);
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect.poll(() => app.window.closed).toBe(true);
  expect(readFileSync(path, "utf8")).toBe("Item,Cost\nTea,4\nCake,5\n");
});

test("work that was not to be saved is not offered again", async ({ app, page }) => {
  await app.open();
  await app.fill("A1", [["scrap"]]);
  await app.emit("window.close_requested", null);
  await page.getByRole("button", { name: "Don’t Save" }).click();
  await expect.poll(() => app.window.closed).toBe(true);
  await app.start();
  expect(await app.request("files.recoverable", null)).toEqual([]);
});

test("after a crash, unsaved edits and untitled workbooks come back", async ({ app, page }) => {
  const path = app.file("costs.csv", CSV);
  await app.open();
  await app.fill("A1", [["untitled work"]]);
  await app.open(path);
  await expect(page.getByText("Unsaved work on Untitled is waiting.")).toBeVisible();
  await app.fill("B2", [[99]]);

  await app.open(path);
  await page.getByRole("button", { name: "Recover" }).click();
  await expect.poll(() => app.texts("B2")).toEqual(["99"]);
  expect(readFileSync(path, "utf8")).toBe(CSV);

  await app.start();
  await page.getByText("Untitled").locator("..").getByRole("button", { name: "Recover" }).click();
  await app.gridHasKeyboard();
  expect(await app.texts("A1")).toEqual(["untitled work"]);
});

test("another program's save is read at once, and never overwritten without a question", async ({ app, page }) => {
  const path = app.file("costs.csv", CSV);
  await app.open(path);
  writeFileSync(path, "Item,Cost\nTea,30\n");
  await expect.poll(() => app.texts("B2")).toEqual(["30"]);

  await app.fill("B2", [[7]]);
  writeFileSync(path, "Item,Cost\nTea,300\n");
  await expect(page.getByRole("button", { name: "Save Mine As…" })).toBeVisible();
  await page.keyboard.press("Control+S");
  const overwrite = page.getByRole("button", { name: "Overwrite" });
  await expect(overwrite).toBeVisible();
  expect(readFileSync(path, "utf8")).toContain("300");
  await overwrite.click();
  await expect.poll(() => readFileSync(path, "utf8")).toBe("Item,Cost\nTea,7\n");
});

test("a save that fails keeps the edits, and offers another place", async ({ app, page }) => {
  await app.open();
  await app.fill("A1", [["precious"]]);
  app.window.chosenFiles.push(join(app.folder, "no/such/folder.xlsx"), join(app.folder, "here.xlsx"));
  await page.keyboard.press("Control+S");
  await expect(page.getByRole("dialog")).toContainText("Your edits are still here");
  await page.getByRole("button", { name: "Save As…" }).click();
  await expect.poll(() => existsSync(join(app.folder, "here.xlsx"))).toBe(true);
});

test("ambiguous dates in a CSV are named, and can be read the other way", async ({ app, page }) => {
  await app.open(app.file("dates.csv", "Day,Cost\n03/04/2026,1\n05/06/2026,2\n"));
  await app.fill("D1", [["=MONTH(A2)"]]);
  expect(await app.texts("D1")).toEqual(["3"]);
  await page.getByRole("button", { name: "Read as Day First" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Reload" }).click();
  await expect.poll(() => app.texts("D1")).toEqual([""]);
  await app.fill("D1", [["=MONTH(A2)"]]);
  expect(await app.texts("D1")).toEqual(["4"]);
});

test("Export CSV writes the sheet in front", async ({ app, page }) => {
  await app.open();
  await page.getByRole("button", { name: "New Sheet" }).click();
  await expect(page.getByRole("tab", { name: "Sheet2", selected: true })).toBeVisible();
  await app.fill("A1", [["second", "=1+1"]], 2);
  const path = join(app.folder, "out.csv");
  app.window.chosenFiles.push(path);
  await app.menu("file.exportCsv");
  await expect(page.getByText("Exported out.csv")).toBeVisible();
  expect(readFileSync(path, "utf8").trim()).toBe("second,2");
});

test("a long calculation shows its progress, and Stop takes the edit back", async ({ app, page }) => {
  await app.open();
  const slow = app.fill("A1", [["=SUM(MAP(SEQUENCE(100000),LAMBDA(n,SUM(SEQUENCE(100000)*n))))"]]).catch(String);
  await page.getByRole("button", { name: "Stop" }).click();
  expect(await slow).toContain("Stopped");
  expect(await app.texts("A1")).toEqual([""]);
});

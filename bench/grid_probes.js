// Runs in the real window for grid.py. It watches the page from outside, so the product has no hooks for it.
const stage = document.querySelector("[data-testid=sheet]");
const canvases = [...stage.querySelectorAll(":scope > canvas")];
const editor = document.querySelector("[data-cell-editor]");
const canvas2d = CanvasRenderingContext2D.prototype;
const [plainFrame, plainText] = [window.requestAnimationFrame.bind(window), canvas2d.fillText];

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const nextFrame = () => new Promise((resolve) => plainFrame(() => setTimeout(resolve)));
const mean = (numbers) => numbers.reduce((sum, number) => sum + number) / numbers.length;
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const wheel = (deltaY) => canvases[1].dispatchEvent(new WheelEvent("wheel", { deltaY, bubbles: true }));
const press = (key) => editor.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
/** Reading a pixel makes the browser finish what it was told to draw. */
const finish = (canvas) => canvas.getContext("2d").getImageData(0, 0, 1, 1);

async function hearingTexts(listener, work) {
  canvas2d.fillText = function (...call) {
    listener(this, call);
    plainText.apply(this, call);
  };
  await work();
  canvas2d.fillText = plainText;
}

/** Our frame, with gridlines, headers and selection, against a loop that clears a canvas and draws only its texts. */
async function painting() {
  await pause(1000);
  const texts = [];
  await hearingTexts(
    (context, call) => texts.push([context.font, call]),
    () => (wheel(1), nextFrame()),
  );
  const { width, height } = canvases[0];
  const bareCanvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = bareCanvas.getContext("2d", { alpha: false });
  const [ours, bare] = [[], []];
  window.requestAnimationFrame = (paint) =>
    plainFrame((time) => {
      const start = performance.now();
      paint(time);
      canvases.forEach(finish);
      ours[ours.length - 1] += performance.now() - start;
    });
  for (let round = 0; round < 200; round++) {
    ours.push(0);
    wheel(round % 2 ? 1 : -1);
    await nextFrame();
    const start = performance.now();
    context.fillStyle = "#ffffff";
    context.fillRect(0, 0, width, height);
    context.fillStyle = "#000000";
    let current = "";
    for (const [font, call] of texts) {
      if (font !== current) context.font = current = font;
      context.fillText(...call);
    }
    finish(bareCanvas);
    bare.push(performance.now() - start);
  }
  window.requestAnimationFrame = plainFrame;
  return { texts: texts.length, ours: mean(ours), bare: mean(bare) };
}

/** Three rows a step, down and up over the last hundred rows. */
async function scrolling(rows) {
  wheel((rows - 100) * 20);
  await pause(1000);
  const start = performance.now();
  for (let step = 0; step < 240; step++) {
    wheel(step % 40 < 20 ? 60 : -60);
    await nextFrame();
  }
  return (performance.now() - start) / 240;
}

async function typing() {
  const times = [];
  for (let entry = 0; entry < 40; entry++) {
    const text = `entry ${entry}`;
    editor.value = text;
    editor.dispatchEvent(new Event("input"));
    await pause(200);
    const start = performance.now();
    let painted;
    await hearingTexts(
      (_, [drawn]) => drawn === text && painted(),
      () => new Promise((resolve) => ((painted = resolve), press("Enter"))),
    );
    times.push(performance.now() - start);
    await pause(50);
  }
  return median(times);
}

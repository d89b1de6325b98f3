// Keeps keys in order. While one waits for the backend, those after it wait too, so none lands in the wrong cell.
import { toastError } from "../../controls";

let holds = 0;
let waiting: { run(): void; isKey: boolean }[] = [];
let isActing = false;

export const isHolding = () => holds > 0;
export const hasBacklog = () => waiting.length > 0;

async function drain() {
  while (holds === 0 && waiting.length > 0) {
    waiting.shift()?.run();
    // React draws in between, as it would between two keys.
    await Promise.resolve();
  }
}

/** Later keys wait until the work is done. Its failure is shown. */
export function hold(work: Promise<unknown>) {
  holds++;
  void work.catch(toastError).then(() => {
    holds--;
    return drain();
  });
}

/** Gives the action of a shortcut that had to wait a moment to itself, ahead of the keys after it. */
export function holdForAction() {
  isActing = true;
  hold(new Promise((resolve) => setTimeout(resolve)).then(() => (isActing = false)));
}

export function defer(run: () => void) {
  waiting.push({ run, isKey: true });
}

/** For the rest of the window: a click on a tab must not take along the keys that were typed before it. */
export function afterBacklog(run: () => void) {
  if (hasBacklog() && !isActing) waiting.push({ run, isKey: false });
  else run();
}

/** After a refusal the waiting keys are out of place: they were meant for other cells. */
export function dropBacklog() {
  waiting = waiting.filter(({ isKey }) => !isKey);
}

// Keeps keys in order. While one waits for the backend, those after it wait too, so none lands in the wrong cell.
import { toastError } from "../../controls";

let holds = 0;
let waiting: (() => void)[] = [];

export const isHolding = () => holds > 0;
export const hasBacklog = () => waiting.length > 0;

async function drain() {
  while (holds === 0 && waiting.length > 0) {
    waiting.shift()?.();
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

export function defer(step: () => void) {
  waiting.push(step);
}

/** After a refusal the waiting keys are out of place: they were meant for other cells. */
export function dropBacklog() {
  waiting = [];
}

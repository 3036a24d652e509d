// Saving one state after another, and never two at once.
import { reporting } from "./ui.js";

/** @type {Promise<unknown>} */
let lastSaves = Promise.resolve();

/** Of the screens that were left. The next waits for them, so that it never opens an older state. */
export const savedSoFar = () => lastSaves;

export class Saver {
  isDue = false;
  /** @type {Promise<void> | null} */
  busy = null;
  #timer = 0;

  /**
   * @param {() => Promise<void>} save reads the state when its turn comes
   * @param {AbortSignal} signal ends as the screen is left
   */
  constructor(save, signal) {
    this.save = save;
    addEventListener("beforeunload", (event) => this.isIdle || event.preventDefault(), { signal });
    signal.addEventListener("abort", () => {
      lastSaves = Promise.all([lastSaves, reporting(() => this.now())()]);
    });
  }

  get isIdle() {
    return !this.isDue && !this.busy;
  }

  /** @param {number} delay in milliseconds */
  soon(delay) {
    this.isDue = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(
      reporting(() => this.now()),
      delay,
    );
  }

  /** A save that fails stays due. */
  async now() {
    while (this.busy || this.isDue) {
      if (!this.busy) this.busy = this.#once();
      await this.busy;
    }
  }

  async #once() {
    this.isDue = false;
    try {
      await this.save();
    } catch (error) {
      this.isDue = true;
      throw error;
    } finally {
      this.busy = null;
    }
  }
}

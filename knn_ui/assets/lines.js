// Lines of text that this browser keeps under a key, for all of its tabs.
// Each change starts from what is stored at that moment, so one tab cannot overwrite another's.
export class StoredLines {
  isStored = true; // false if the browser refuses; the lines then last until the next reload
  #latest = [];

  /** `onChange` gets the lines after each change, by this tab or another. */
  constructor(key, onChange) {
    Object.assign(this, { key, onChange });
    addEventListener("storage", (event) => {
      if (event.key === key || event.key === null) onChange(this.read());
    });
  }

  read() {
    try {
      if (this.isStored) {
        this.#latest = (localStorage.getItem(this.key) ?? "").split("\n").filter(Boolean);
      }
    } catch {
      this.isStored = false;
    }
    return this.#latest;
  }

  /** `edit` gets the lines, and gives the new ones. */
  change(edit) {
    this.#latest = edit(this.read());
    try {
      localStorage.setItem(this.key, this.#latest.join("\n"));
      navigator.storage?.persist?.(); // else a browser may clear them when it is short of space
    } catch {
      this.isStored = false;
    }
    this.onChange(this.#latest);
  }
}

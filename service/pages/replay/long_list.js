// A scrolling list in which only the rows near the view exist, so a long list is as fast as a short one. A row is as
// tall as its text, and counts as GUESSED_HEIGHT until it has been shown.

import { find } from "../dom.js";

const GUESSED_HEIGHT = 44;
/** This must match the min-height of a row in log.css. */
const MIN_HEIGHT = 36;

export class LongList {
  /**
   * @param {HTMLElement} scroller
   * @param {(row: number) => HTMLElement} makeRow
   * @param {(element: HTMLElement, row: number) => void} updateRow This must not change the row's height.
   */
  constructor(scroller, makeRow, updateRow) {
    this.scroller = scroller;
    this.extent = find("#extent", scroller);
    this.window = find("#rows", scroller);
    this.makeRow = makeRow;
    this.updateRow = updateRow;
    this.heights = new Float32Array(0);
    /** @type {Map<number, HTMLElement>} */
    this.elements = new Map();
    scroller.addEventListener("scroll", () => this.draw());
  }

  /**
   * Forgets every row.
   * @param {number} length
   */
  reset(length) {
    this.heights = new Float32Array(length).fill(GUESSED_HEIGHT);
    this.elements.clear();
  }

  /** @param {number} row */
  isInView(row) {
    const top = this.topOf(row) - this.scroller.scrollTop;
    return top >= 0 && top + this.heights[row] <= this.scroller.clientHeight;
  }

  /** Redraws the rows without scrolling. */
  draw() {
    let [row, top] = [0, -this.scroller.scrollTop];
    while (row < this.heights.length - 1 && top + this.heights[row] <= 0) top += this.heights[row++];
    this.drawAround(row, top);
  }

  /**
   * Redraws the rows, and scrolls so that the row `anchor` starts `offset` pixels below the top of the view.
   * @param {number} anchor
   * @param {number} offset
   */
  drawAround(anchor, offset) {
    // A whole view's rows exist on each side, because the list cannot scroll past its ends to obey the offset.
    const reach = Math.ceil(this.scroller.clientHeight / MIN_HEIGHT) + 1;
    const first = Math.max(0, anchor - reach);
    this.showRows(first, Math.min(this.heights.length, anchor + reach + 1));
    for (const [row, element] of this.elements) this.heights[row] = element.getBoundingClientRect().height;
    this.window.style.top = `${this.topOf(first)}px`;
    this.extent.style.height = `${this.topOf(this.heights.length)}px`;
    const wanted = this.topOf(anchor) - offset;
    // Setting the position, even to itself, would stop a swipe.
    if (Math.abs(wanted - this.scroller.scrollTop) >= 1) this.scroller.scrollTop = wanted;
  }

  /**
   * @private
   * @param {number} first
   * @param {number} end
   */
  showRows(first, end) {
    const old = this.elements;
    this.elements = new Map();
    for (let row = first; row < end; row++) {
      const element = old.get(row) || this.makeRow(row);
      this.updateRow(element, row);
      this.elements.set(row, element);
    }
    // Rows that stay are not moved, since that would cancel a click on one.
    const wanted = [...this.elements.values()];
    const { children } = this.window;
    for (const child of [...children]) if (!wanted.includes(/** @type {HTMLElement} */ (child))) child.remove();
    wanted.forEach((element, at) => element.isConnected || this.window.insertBefore(element, children[at] || null));
  }

  /**
   * @private
   * @param {number} row
   */
  topOf(row) {
    let top = 0;
    for (let above = 0; above < row; above++) top += this.heights[above];
    return top;
  }
}

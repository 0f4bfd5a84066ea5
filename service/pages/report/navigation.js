// Shows what the address names: the report's sections, or the view of one entry in their place.

import { find, make } from "../dom.js";
import { linkTo, parseFragment, place, pushPlace, readAddress } from "./address.js";
import { fitTables } from "./table.js";

/** Draws a page, and follows its links and the browser's history. */
export class Navigation {
  /** @param {import("./types.js").Page} page */
  constructor(page) {
    this.page = page;
    this.sections = find("#sections");
    this.view = find("#view");
    /**
     * Where the reader was before opening a view.
     * @type {{place: string, top: number, focus: Element | null} | undefined}
     */
    this.origin = undefined;
  }

  start() {
    const { isNew } = readAddress();
    this.drawSections();
    find("nav").append(...[...this.sections.children].map((each) =>
      Object.assign(make("a", "", find("h2", each).textContent || ""), { href: linkTo(each.id) })));
    this.show(isNew);
    addEventListener("popstate", () => this.followHistory());
    addEventListener("resize", fitTables);
    addEventListener("click", (event) => this.followLink(event));
    addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !event.defaultPrevented && !this.view.hidden) this.closeView();
    });
  }

  drawSections() {
    this.sections.replaceChildren(...this.page.sections());
  }

  followHistory() {
    const { settingsChanged, isNew } = readAddress();
    if (settingsChanged) this.drawSections();
    const hadView = !this.view.hidden;
    this.show(isNew);
    if (hadView && this.view.hidden && !isNew) this.restoreFocus();
  }

  restoreFocus() {
    if (this.origin && this.origin.focus instanceof HTMLElement) this.origin.focus.focus({ preventScroll: true });
  }

  /** @param {MouseEvent} event */
  followLink(event) {
    const link = event.target instanceof Element && event.target.closest("a[href^='#']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    if (link.classList.contains("close-view")) this.closeView();
    else this.go(parseFragment(link.getAttribute("href") || "").place);
  }

  /** @param {string} target */
  go(target) {
    if (this.view.hidden) this.origin = { place: place(), top: scrollY, focus: document.activeElement };
    pushPlace(target);
    this.show(true);
  }

  closeView() {
    const { origin } = this;
    pushPlace(origin ? origin.place : parseFragment(find(".close-view").getAttribute("href") || "").place);
    this.show(!origin);
    if (origin) scrollTo(0, origin.top);
    this.restoreFocus();
  }

  /** @param {boolean} moveThere Whether to scroll to the place, and give it the focus. */
  show(moveThere) {
    const view = this.page.view && this.page.view(place());
    this.view.replaceChildren(...(view ? view.parts : []));
    this.view.hidden = !view;
    this.sections.hidden = Boolean(view);
    document.title = [...(view ? [view.title] : []), this.page.title, "lanesim"].join(" · ");
    fitTables();
    const target = view ? this.view : [...this.sections.children].find(({ id }) => id === place());
    if (!moveThere || !target) return;
    if (view) scrollTo(0, 0);
    else target.scrollIntoView();
    Object.assign(find("h2", target), { tabIndex: -1 }).focus({ preventScroll: true });
  }
}

// The entry point of the report pages. It draws the report that the page holds.

import { find, make } from "../dom.js";
import { experimentPage } from "./experiment_page.js";
import { metaPage } from "./meta_page.js";
import { runsPage } from "./runs_page.js";

/** @type {Record<string, (report: any) => import("./types.js").Page>} */
const PAGES = { MetaReport: metaPage, ExperimentReport: experimentPage, RunsReport: runsPage };

const data = find("#data");
const page = PAGES[data.dataset.type || ""](JSON.parse(data.textContent || ""));
document.title = `${page.title} · lanesim`;
find("h1").textContent = page.title;
find("#subtitle").textContent = page.subtitle;
find("footer").textContent = page.footer;
find("main").append(...page.sections);
for (const each of page.sections) {
  find("nav").append(Object.assign(make("a", "", find("h2", each).textContent || ""), { href: `#${each.id}` }));
}

// The entry point of the report pages. It draws the report that the page holds.

import { find } from "../dom.js";
import { balancePage } from "./balance_page.js";
import { experimentPage } from "./experiment_page.js";
import { exploitsPage } from "./exploits_page.js";
import { metaPage } from "./meta_page.js";
import { Navigation } from "./navigation.js";
import { refitNotices } from "./refits.js";
import { runsPage } from "./runs_page.js";
import { searchBox } from "./search.js";
import { sweepPage } from "./sweep_page.js";

/** @type {Record<string, (report: any) => import("./types.js").Page>} */
const PAGES = {
  MetaReport: metaPage, ExperimentReport: experimentPage, RunsReport: runsPage,
  ExploitsReport: exploitsPage,
  BalanceReport: balancePage,
  SweepReport: sweepPage,
};

const data = find("#data");
const type = data.dataset.type || "";
const report = JSON.parse(data.textContent || "");
const page = PAGES[type](report);
const navigation = new Navigation(page);
find("h1").textContent = page.title;
find("#subtitle").textContent = page.subtitle;
find("main").prepend(...refitNotices(type, report));
find("footer").textContent = page.footer;
if (page.searchable) find("#bar").append(searchBox(page.searchable, (key) => navigation.go(key)));
navigation.start();

// Starts the page: as a report from the data in it, or live from the server that sent it.

import { offerTheme, setTitle, showViews } from "./frame.js";
import { algorithmsView } from "./live/algorithms.js";
import { Session } from "./live/session.js";
import { switchesView } from "./live/switches.js";
import { toolbar } from "./live/toolbar.js";
import { trafficView } from "./live/traffic.js";
import { picksIn } from "./picks.js";
import { byId } from "./ui/dom.js";
import { comparisonView } from "./views/comparison.js";
import { latencyView, sweepsView } from "./views/curves.js";
import { deadlockView } from "./views/deadlock.js";
import { loadView } from "./views/load.js";
import { networkView } from "./views/network.js";
import { routesView } from "./views/routes.js";
import { sizesView } from "./views/sizes.js";

/** @import {Menu, Sections} from "./types.js" */

const PLAN_VIEWS = [networkView, routesView, sizesView, loadView, latencyView, deadlockView];

/**
 * @param {string} title
 * @param {Sections} sections those that the inputs gave
 */
function startReport(title, sections) {
  const views = [
    ...("network" in sections ? PLAN_VIEWS : []),
    ...(sections.comparison ? [comparisonView] : []),
    ...(sections.sweeps ? [sweepsView] : []),
  ];
  const picks = picksIn(sections.network);
  setTitle(title);
  showViews(views, async (_, signal) => ({ get: async (name) => sections[name], picks, signal }));
}

/** @param {Menu} menu */
function startLive(menu) {
  const session = new Session(menu);
  const bar = toolbar(session);
  byId("toolbar").append(bar.element);
  const views = [
    ...(menu.controller ? [switchesView] : []),
    ...PLAN_VIEWS,
    trafficView,
    algorithmsView,
  ];
  showViews(views, async (view, signal) => {
    bar.element.hidden = view === switchesView;
    if (view === switchesView) {
      setTitle("controller");
      return { get: () => Promise.reject(), picks: {}, signal };
    }
    let network;
    try {
      const context = await session.context(signal);
      network = await context.get("network");
      return context;
    } finally {
      if (!signal.aborted) {
        setTitle(network?.name ?? "no network");
        bar.show(network);
      }
    }
  });
}

const data = JSON.parse(byId("data").textContent ?? "");
offerTheme();
if (data.menu) startLive(data.menu);
else startReport(data.title, data.sections);

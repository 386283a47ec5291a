import { $, h, render } from "../lib/dom.js";
import { connect, feed, onChange } from "../lib/feed.js";
import { PAGES, showLinks, showNotices } from "../lib/page.js";
import { summary } from "../lib/summary.js";

const tile = ([href, title, about]) => h("a.tile", { href }, h("strong", title), h("span", about));
const nothing = h("p.card", "No match yet. Start one with the box's buttons, or from the remote.");

showLinks();
showNotices({ faults: true });
render($("#pages"), PAGES.map(tile));
onChange(() => render($("#now"), feed.match ? summary(feed.match) : feed.ready && nothing));
connect();

// A game that seems not to exist may be a club's, which this browser has had no pass to so far.

import "/static/page.js";
import { fetchPass } from "./membership.js";

// Where cookies are refused, every pass would be new.
const isReloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
if ((await fetchPass().catch(() => false)) && !isReloaded) location.reload();

// A game that seems not to exist may be a club's, which this browser has had no pass to so far.

import "/static/page.js";
import { fetchPass } from "./membership.js";

const opensNow = async () => (await fetchPass()) && (await fetch("", { method: "HEAD" })).ok;

if (await opensNow().catch(() => false)) location.reload();

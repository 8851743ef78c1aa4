// The rules reference. Each part looks after itself, and is idle on a page without it.

import "./aid.js";
import "./gallery.js";
import "./search.js";
import { $ } from "/static/page.js";

// A phone has no margin for the contents, so they start folded.
if (matchMedia("(width <= 50rem)").matches) $(".contents details")?.removeAttribute("open");

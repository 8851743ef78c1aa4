// The rules reference. Each part looks after itself, and is idle on a page without it.

import "./reference/aid.js";
import "./reference/gallery.js";
import "./reference/search.js";
import { $ } from "./page.js";

// A phone has no margin for the contents, so they start folded.
if (matchMedia("(width <= 50rem)").matches) $(".contents details")?.removeAttribute("open");

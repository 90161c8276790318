// One page serves both: /seat/A is a player's phone, and / is for spectators.

import { playSeat } from "./seat.js";
import { watch } from "./watch.js";

const seat = location.pathname.match(/^\/seat\/([A-Z])$/)?.[1];
document.body.classList.add(seat ? "seat" : "watch");
if (seat) playSeat(seat);
else watch();

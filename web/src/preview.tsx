// The page of `smackshapes preview`, whose engine is the server.

import { render } from "preact";

import { connect } from "./engine/ask";
import { askServer, followSaves } from "./engine/server";
import { quotesEveryLine } from "./parts/Problems";
import { Player, loadTitleFont } from "./player/Player";
import { followDeck } from "./store/deck";
import { isDeckShown, revision } from "./store/settings";

connect(askServer);
isDeckShown.value = true;
quotesEveryLine.value = true;
followDeck();
followSaves(() => (revision.value += 1));
render(<Player />, document.getElementById("app") as HTMLElement);
// If the font fails to load, the system's font will do.
loadTitleFont().catch(() => undefined);

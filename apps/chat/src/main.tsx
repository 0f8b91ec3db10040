import { render } from "preact";
import { begin } from "./server/session.ts";
import { App } from "./shell/app.tsx";
import "./styles/base.css";
import "./styles/shell.css";
import "./styles/log.css";
import "./styles/pages.css";

void begin();
render(<App />, document.getElementById("app") as HTMLElement);

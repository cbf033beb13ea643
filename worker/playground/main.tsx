import { render } from "preact";

render(<h1>maxent-edge</h1>, document.getElementById("app") as HTMLElement);

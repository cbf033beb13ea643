import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { ClassifyView } from "./views/classify/classify-view.tsx";
import { EntropyView } from "./views/entropy/entropy-view.tsx";
import { ReweightView } from "./views/reweight/reweight-view.tsx";
import { SolveView } from "./views/solve/solve-view.tsx";

const VIEWS = [
  { id: "solve", name: "Solve", View: SolveView },
  { id: "reweight", name: "Reweight", View: ReweightView },
  { id: "classify", name: "Classify", View: ClassifyView },
  { id: "entropy", name: "Entropy", View: EntropyView },
];

function useHash(): string {
  const [hash, setHash] = useState(location.hash);
  // An ordinary effect waits for the first paint, and would miss a link followed before it.
  useLayoutEffect(() => {
    const follow = (): void => setHash(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return hash;
}

export function App(): JSX.Element {
  const hash = useHash();
  const current = VIEWS.find(({ id }) => hash === `#${id}`) ?? VIEWS[0];
  // A view stays mounted once it has been opened, so that a visit to another loses no work.
  const opened = useRef(new Set<string>()).current.add(current.id);

  useEffect(() => {
    document.title = `${current.name} · maxent-edge`;
  }, [current]);

  return (
    <>
      <header class="masthead">
        <span class="brand">
          <img src="/icon.svg" alt="" width="24" height="24" />
          maxent-edge
        </span>
        <nav aria-label="Views">
          {VIEWS.map(({ id, name }) => (
            <a key={id} href={`#${id}`} aria-current={id === current.id ? "page" : undefined}>
              {name}
            </a>
          ))}
        </nav>
        <a class="reference" href="/openapi.json">
          OpenAPI
        </a>
      </header>
      <main>
        {VIEWS.filter(({ id }) => opened.has(id)).map(({ id, View }) => (
          <div key={id} hidden={id !== current.id}>
            <View />
          </div>
        ))}
      </main>
    </>
  );
}

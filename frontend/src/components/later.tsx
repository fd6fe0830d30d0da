import { type ComponentType, useEffect, useState } from "react";

/**
 * A component whose code is loaded when it is first shown. React's `lazy` would
 * do, but it holds back for 300 ms whatever follows a fallback, and code that
 * is read from the binary comes in a few.
 */
export function later<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  let loaded: ComponentType<Props> | undefined;
  // biome-ignore lint/correctness/noComponentHookFactories: like `lazy`, it is called once, at the top of a module
  return function Later(props: Props) {
    const [, settle] = useState(false);
    useEffect(() => {
      if (loaded) return;
      load().then(
        (component) => {
          loaded = component;
          settle(true);
        },
        // An error that is thrown by an updater reaches the nearest Boundary.
        (fault) =>
          settle(() => {
            throw fault;
          }),
      );
    }, []);
    const Loaded = loaded;
    return Loaded ? <Loaded {...props} /> : null;
  };
}

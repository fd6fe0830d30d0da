import { useEffect, useState } from "react";
import type { Markdown as MarkdownComponent } from "../chat/result/Markdown";
import { Text } from "../components/Text";

const noLinks: string[] = [];

/** A run's result. It is plain text until the parser has come, which it may not while Errand is away. */
export function Summary({ children }: { children: string }) {
  const [loaded, setLoaded] = useState<{ Markdown: typeof MarkdownComponent }>();
  useEffect(() => {
    import("../chat/result/Markdown").then(
      ({ Markdown }) => setLoaded({ Markdown }),
      () => {},
    );
  }, []);
  return (
    <div className="overflow-x-auto text-sm [&_:is(td,th)]:min-w-14">
      {loaded ? <loaded.Markdown known={noLinks}>{children}</loaded.Markdown> : <Text>{children}</Text>}
    </div>
  );
}

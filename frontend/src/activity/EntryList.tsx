import { defaultRangeExtractor, type Range, useVirtualizer } from "@tanstack/react-virtual";
import {
  type KeyboardEvent,
  useCallback,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import type { TrailLine } from "../api/types";
import { Failure } from "../components/Notice";
import { Spinner } from "../components/Spinner";
import { Entry } from "./Entry";
import { dayName, rowAfterKey, rowsOf } from "./rows";
import { type Earlier, linesPerPage } from "./useLines";

const entryHeight = 36;
const dayHeight = 32;
const dayClass = "flex h-8 items-center border-b bg-surface px-3.5 font-medium text-muted text-xs";

/** The entries by day. Only those in view are in the page, and the one that has the keyboard. */
export function EntryList({ lines, earlier }: { lines: TrailLine[]; earlier: Earlier }) {
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useMemo(() => rowsOf(lines), [lines]);
  const [open, setOpen] = useState<ReadonlySet<number>>(new Set());
  const [current, setCurrent] = useState<number>();
  const currentIndex = useMemo(
    () =>
      current
        ? Math.max(
            1,
            rows.findIndex(({ key }) => key === current),
          )
        : 1,
    [rows, current],
  );
  const scrolled = (scroller.current?.scrollTop ?? 0) > 0;

  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => (rows[index]?.line ? entryHeight : dayHeight),
    getItemKey: useCallback((index: number) => rows[index]?.key ?? 0, [rows]),
    rangeExtractor: useCallback(
      (range: Range) => [...new Set([...defaultRangeExtractor(range), currentIndex])].sort((a, b) => a - b),
      [currentIndex],
    ),
    overscan: 8,
    scrollPaddingStart: dayHeight,
    // "end" holds the row in view when entries arrive above it. At the very top, they are meant to be seen.
    anchorTo: scrolled ? "end" : "start",
    scrollEndThreshold: -1, // and the list never sticks to its end
  });

  const { startIndex = 0, endIndex = 0 } = list.range ?? {};
  const wantsMore =
    earlier.exist && !earlier.isLoading && !earlier.error && endIndex > rows.length - linesPerPage / 2;
  const { load } = earlier;
  // biome-ignore lint/correctness/useExhaustiveDependencies: each page that arrives may still leave too few rows
  useEffect(() => {
    if (wantsMore) void load({ cancelRefetch: false });
  }, [wantsMore, load, rows]);

  const moved = useRef(false);
  useLayoutEffect(() => {
    if (!moved.current) return;
    moved.current = false;
    scroller.current?.querySelector<HTMLElement>(`[data-entry="${current}"]`)?.focus({ preventScroll: true });
  }, [current]);

  function onKeyDown(event: KeyboardEvent) {
    if (!(event.target as HTMLElement).dataset.entry || event.altKey || event.ctrlKey || event.metaKey)
      return;
    const to = rowAfterKey(rows, currentIndex, event.key, Math.max(1, endIndex - startIndex - 2));
    if (to === undefined) return;
    event.preventDefault();
    moved.current = to !== currentIndex;
    setCurrent(rows[to]?.key);
    list.scrollToIndex(to);
  }

  const toggle = useCallback((seq: number) => {
    setOpen((before) => {
      const next = new Set(before);
      if (!next.delete(seq)) next.add(seq);
      return next;
    });
  }, []);

  return (
    // The rows keep clear of the corners: clipping them to those costs WebKit two frames in three.
    <section aria-label="Entries" className="panel relative flex min-h-0 flex-col p-1">
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it hears the keys of its entries' buttons */}
      <div ref={scroller} onKeyDown={onKeyDown} className="min-h-0 overflow-y-auto [overflow-anchor:none]">
        <div className="relative -mb-px" style={{ height: list.getTotalSize() }}>
          <div aria-hidden className={`sticky top-0 z-10 ${dayClass}`}>
            {dayName(rows[startIndex]?.day ?? 0)}
          </div>
          {list.getVirtualItems().map(({ key, index, start }) => {
            const { day = 0, line } = rows[index] ?? {};
            return (
              <div
                key={key}
                ref={list.measureElement}
                data-index={index}
                className="absolute inset-x-0"
                style={{ top: start }}
              >
                {line ? (
                  <Entry
                    line={line}
                    isOpen={open.has(line.seq)}
                    isCurrent={index === currentIndex}
                    onToggle={toggle}
                    onFocus={setCurrent}
                  />
                ) : (
                  <h2 className={dayClass}>{dayName(day)}</h2>
                )}
              </div>
            );
          })}
        </div>
        {earlier.exist && (
          <div className="flex min-h-12 flex-col justify-center p-2 text-muted text-sm">
            <Failure error={earlier.error} retry={earlier.load} />
            {earlier.isLoading && (
              <p className="flex items-center justify-center gap-2">
                <Spinner /> Loading earlier entries…
              </p>
            )}
          </div>
        )}
      </div>
    </section>
  );
}

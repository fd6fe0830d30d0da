import { useQuery } from "@tanstack/react-query";
import { AppWindow, Hand, Maximize2, Minimize2, Play } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { body, http } from "../api/client";
import type { Run } from "../api/types";
import { useCommand } from "../api/useCommand";
import { Button } from "../components/Button";
import { hostOf } from "../components/format";
import { Failure } from "../components/Notice";
import { reveal } from "../components/Text";
import { dropSecondClick } from "./card/Decision";
import { anyConversation, type Glance, pictureQuery } from "./queries";

const staleMs = 5000;

/** Whether an element is scrolled into view, in a window that is not hidden. */
function useInView() {
  const ref = useRef<HTMLElement>(null);
  const [inView, setInView] = useState(false);
  useEffect(() => {
    if (!ref.current) return;
    let intersects = false;
    const report = () => setInView(intersects && !document.hidden);
    const observer = new IntersectionObserver((entries) => {
      intersects = entries.at(-1)?.isIntersecting ?? false;
      report();
    });
    observer.observe(ref.current);
    document.addEventListener("visibilitychange", report);
    return () => {
      observer.disconnect();
      document.removeEventListener("visibilitychange", report);
    };
  }, []);
  return { ref, inView };
}

interface Props {
  run: Run;
  /** How often to picture the page, besides on news from the backend. */
  everyMs: number | false;
  size: "small" | "medium" | "large";
  onResize: () => void;
}

/** The tab that a run works in, and the way to take it over. Its size never depends on the page, so no card moves when it loads. */
export function Picture({ run, everyMs, size, onResize }: Props) {
  const large = size === "large";
  const { ref, inView } = useInView();
  const queued = run.status === "queued";
  const picture = useQuery({
    ...pictureQuery(run.id),
    enabled: inView && !queued,
    refetchInterval: everyMs,
  });
  const hand = useCommand(
    (path: "/ui/runs/{id}/pause" | "/ui/runs/{id}/go-on") =>
      body(http.POST(path, { params: { path: { id: run.id } } })),
    anyConversation,
  );
  // One picture that fails, as when a page is loading, does not take the last one away.
  const glance = picture.errorUpdatedAt - picture.dataUpdatedAt > staleMs ? undefined : picture.data;

  return (
    <div className="flex flex-col gap-2">
      <figure ref={ref} aria-label="The tab" className="panel overflow-hidden">
        <div className="relative aspect-16/10 bg-sunken">
          {glance ? (
            <Drawing key={size} glance={glance} />
          ) : (
            <p className="absolute inset-0 flex flex-col items-center justify-center gap-1.5 text-muted text-xs">
              <AppWindow size={20} strokeWidth={1.5} />
              {picture.errorUpdatedAt || queued ? "No page to show" : "Looking at the tab…"}
            </p>
          )}
        </div>
        <figcaption
          className={`flex items-center justify-between gap-1 border-t px-1.5 text-xs ${size === "small" ? "h-9" : "h-11"}`}
        >
          <span className={size === "small" ? "sr-only" : "min-w-0 flex-1 pl-1"}>
            <bdi className="block truncate font-medium">{reveal(glance?.title ?? "")}</bdi>{" "}
            {/* A host is cut at its start, since its end says whose it is. */}
            <span dir="rtl" className="block truncate text-left text-muted">
              <bdi dir="ltr">{glance && hostOf(glance.url)}</bdi>
            </span>
          </span>
          <Button
            tone="quiet"
            size="small"
            icon={large ? Minimize2 : Maximize2}
            aria-label={large ? "Make the picture smaller" : "Make the picture larger"}
            onPress={onResize}
          />
          <span className="flex" onClickCapture={dropSecondClick}>
            <Button
              size="small"
              tone={run.paused ? "primary" : "plain"}
              icon={run.paused ? Play : Hand}
              isDisabled={queued}
              isPending={hand.isPending}
              onPress={() => hand.mutate(run.paused ? "/ui/runs/{id}/go-on" : "/ui/runs/{id}/pause")}
            >
              {run.paused ? "Go on" : "Take over"}
            </Button>
          </span>
        </figcaption>
      </figure>
      <Failure error={hand.error} />
    </div>
  );
}

/** Shrinks by halves. In one step WebKit drops pixels, and with them the page's text. */
function shrinkOnto(canvas: HTMLCanvasElement, image: ImageBitmap | HTMLCanvasElement) {
  const fitting = Math.min(image.width, Math.ceil(canvas.clientWidth * devicePixelRatio) || image.width);
  const width = Math.max(fitting, Math.ceil(image.width / 2));
  const height = Math.ceil((image.height * width) / image.width);
  const target = width === fitting ? canvas : document.createElement("canvas");
  Object.assign(target, { width, height }).getContext("2d")?.drawImage(image, 0, 0, width, height);
  if (target !== canvas) shrinkOnto(canvas, target);
}

/** The content security policy forbids data: addresses, so the image goes onto a canvas. */
function Drawing({ glance: { image, mark } }: { glance: Glance }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [size, setSize] = useState<{ width: number; height: number }>();
  useEffect(() => {
    let wanted = true;
    const bytes = Uint8Array.from(atob(image), (char) => char.charCodeAt(0));
    createImageBitmap(new Blob([bytes])).then(
      (bitmap) => {
        if (wanted && canvas.current) {
          shrinkOnto(canvas.current, bitmap);
          setSize({ width: bitmap.width, height: bitmap.height });
        }
        bitmap.close();
      },
      () => {}, // The last picture stays.
    );
    return () => {
      wanted = false;
    };
  }, [image]);

  const box = size &&
    mark && {
      x: mark.x * size.width - 6,
      y: mark.y * size.height - 6,
      width: mark.width * size.width + 12,
      height: mark.height * size.height + 12,
      rx: 10,
      vectorEffect: "non-scaling-stroke",
    };
  return (
    <div role="img" aria-label={`A live picture of the page${box ? ", with the control in use marked" : ""}`}>
      <canvas ref={canvas} className="absolute inset-0 size-full object-contain" />
      {box && (
        <svg aria-hidden viewBox={`0 0 ${size.width} ${size.height}`} className="absolute inset-0 size-full">
          {/* Dark under light, so that it shows on any page. */}
          <rect {...box} strokeWidth={4.5} className="fill-none stroke-on-signal/70" />
          <rect {...box} strokeWidth={2.5} className="fill-signal/15 stroke-signal" />
        </svg>
      )}
    </div>
  );
}

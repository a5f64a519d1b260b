// Loads a picture once it is near the screen, and again whenever its stamp changes.

import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Detail } from "../../generated/protocol";
import { toDataUrl } from "../base/bytes";
import { queueBackgroundJob } from "../base/background";
import { type FileChanges, onlyFile } from "../engine/ask";

/** Screens with this many pixels to a point get finer pictures. */
const FINE_SCREEN = 1.5;
/** A picture starts to load when it is this close to the screen. */
const PRELOAD_MARGIN = "200px";

export const defaultDetail = (): Detail => (devicePixelRatio >= FINE_SCREEN ? "fine" : "small");

interface Loaded<T> {
  stamp: string;
  source?: string;
  answer?: T;
}

interface Picture<T, E> extends Omit<Loaded<T>, "stamp"> {
  element: RefObject<E | null>;
  isCurrent: boolean;
}

function isInSight(element: Element | null): boolean {
  const { top, bottom } = element?.getBoundingClientRect() ?? { top: Infinity, bottom: 0 };
  return top < innerHeight && bottom >= 0;
}

export function usePicture<T, E extends Element = HTMLElement>(
  stamp: string,
  load: () => Promise<{ answer: T; files: FileChanges }>,
): Picture<T, E> {
  const element = useRef<E>(null);
  const [loaded, setLoaded] = useState<Loaded<T>>({ stamp: "" });
  const newest = useRef(load);
  newest.current = load;
  useLayoutEffect(() => {
    if (loaded.stamp === stamp) return;
    let isWanted = true;
    let cancel: (() => void) | null = null;
    const job = async (): Promise<void> => {
      // A failure is ignored here, because it is reported with the deck's other problems.
      const reply = await newest.current().catch(() => null);
      const source = reply && (await toDataUrl(onlyFile(reply.files)));
      if (isWanted && reply && source) setLoaded({ stamp, source, answer: reply.answer });
    };
    const observer = new IntersectionObserver(
      (entries) => {
        if (entries.some(({ isIntersecting }) => isIntersecting)) cancel ??= queueBackgroundJob(job);
      },
      { rootMargin: PRELOAD_MARGIN },
    );
    if (isInSight(element.current)) cancel = queueBackgroundJob(job);
    else if (element.current) observer.observe(element.current);
    return () => {
      isWanted = false;
      observer.disconnect();
      cancel?.();
    };
  }, [stamp]);
  return { element, source: loaded.source, answer: loaded.answer, isCurrent: loaded.stamp === stamp };
}

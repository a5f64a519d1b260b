// One piece, large, in the middle of the editor.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { classes } from "../../base/dom";
import { word } from "../../words/word";
import { ANY_PICTURE } from "../../projects/paths";
import { assignPictures } from "../edit";
import { type Drawn, canvas, density, elementAt, game, isCropping, target } from "../state";
import { type Point, boxAt } from "./geometry";
import { onCanvasKey } from "./keys";
import { Overlay, handleOf } from "./Overlay";
import { cancelDrag, hovered, move, press, release, scale, selectedBox } from "./pointer";

/** Pixels around the piece, for its handles. */
const MARGIN = 34;
/** A small token is not blown up beyond this many pixels to a millimeter. */
const MAX_FIT_SCALE = 14;
const MIN_ZOOM = 0.5;
const MAX_ZOOM = 8;
const WHEEL_PIXELS_TO_DOUBLE = 300;
const POKER: Point = [63.5, 88.9];

/** The zoom factor. At 1, the piece just fits the stage. */
export const zoom = signal(1);

export function zoomBy(factor: number): void {
  zoom.value = Math.min(Math.max(zoom.value * factor, MIN_ZOOM), MAX_ZOOM);
}

function Pixels({ drawn: { view, pixels } }: { drawn: Drawn }): JSX.Element {
  const element = useRef<HTMLCanvasElement>(null);
  const [width, height] = view.pixels;
  useLayoutEffect(() => {
    const context = element.current?.getContext("2d");
    if (!context) return;
    context.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer as ArrayBuffer), width, height), 0, 0);
    if (view.bleed > 0) return;
    // Without a bleed, everything outside the cut is erased.
    context.save();
    context.globalCompositeOperation = "destination-in";
    context.scale(width / view.size[0], height / view.size[1]);
    context.fill(new Path2D(view.cut));
    context.restore();
  }, [pixels]);
  return <canvas ref={element} width={width} height={height} />;
}

function useStageSize(stage: { current: HTMLElement | null }): Point {
  const [room, setRoom] = useState<Point>([0, 0]);
  useLayoutEffect(() => {
    const measure = (): void => setRoom([stage.current?.offsetWidth ?? 0, stage.current?.offsetHeight ?? 0]);
    const observer = new ResizeObserver(measure);
    if (stage.current) observer.observe(stage.current);
    measure();
    return () => {
      observer.disconnect();
      density.value = 0;
    };
  }, []);
  return room;
}

export function Stage(): JSX.Element {
  const stage = useRef<HTMLDivElement>(null);
  const piece = useRef<HTMLDivElement>(null);
  const room = useStageSize(stage);
  const drawn = canvas.value.value;
  const { size = POKER, bleed = 0 } = drawn?.view ?? {};
  const whole = size.map((length) => length + 2 * bleed);
  const fits = whole.map((length, axis) => (room[axis] - 2 * MARGIN) / length);
  const pixelsPerMm = Math.max(0, Math.min(MAX_FIT_SCALE, ...fits)) * zoom.value;
  useLayoutEffect(() => {
    scale.value = pixelsPerMm || 1;
    density.value = pixelsPerMm * devicePixelRatio;
  }, [pixelsPerMm]);

  const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left = 0, top = 0 } = piece.current?.getBoundingClientRect() ?? {};
    return [(clientX - left) / pixelsPerMm - bleed, (clientY - top) / pixelsPerMm - bleed];
  };
  const onPress = (event: PointerEvent): void => {
    const isOnScrollBar =
      event.target === stage.current &&
      (event.offsetX >= (stage.current?.clientWidth ?? 0) || event.offsetY >= (stage.current?.clientHeight ?? 0));
    if (event.button !== 0 || !event.isPrimary || isOnScrollBar) return;
    // A field that is being typed in makes its edit first, while its element is still the selected one.
    stage.current?.focus({ preventScroll: true });
    stage.current?.setPointerCapture(event.pointerId);
    press(pointOf(event), handleOf(event.target));
  };
  const onWheel = (event: WheelEvent): void => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoomBy(2 ** (-event.deltaY / WHEEL_PIXELS_TO_DOUBLE));
  };
  const onDrop = (event: DragEvent): void => {
    const pictures = [...(event.dataTransfer?.files ?? [])].filter(({ name }) => ANY_PICTURE.test(name));
    if (pictures.length === 0) return;
    event.preventDefault();
    const frames = drawn?.view.boxes.filter(({ name }) => elementAt(name.split("."))?.kind === "picture") ?? [];
    void assignPictures(pictures, boxAt(frames, pointOf(event))?.name.split(".") ?? null);
  };
  const onDoubleClick = (): void => {
    if (selectedBox.peek()?.picture) isCropping.value = !isCropping.value;
    else document.querySelector<HTMLElement>("#properties textarea")?.focus();
  };
  return (
    <div
      id="stage"
      ref={stage}
      class={classes({ cropping: isCropping.value })}
      role="application"
      tabIndex={0}
      aria-label={word("canvasLabel", { name: game.value.value?.pieces[target.value.piece] ?? "" })}
      aria-busy={canvas.isBusy.value || !drawn}
      onPointerDown={onPress}
      onMouseDown={(event) => event.preventDefault()}
      onPointerMove={(event) => {
        if (event.isPrimary) move(pointOf(event), event);
      }}
      onPointerUp={(event) => {
        if (event.isPrimary) void release();
      }}
      onPointerCancel={cancelDrag}
      onPointerLeave={() => (hovered.value = undefined)}
      onDblClick={onDoubleClick}
      onKeyDown={onCanvasKey}
      onWheel={onWheel}
      onDrop={onDrop}
    >
      {drawn && (
        <div
          id="piece"
          ref={piece}
          style={{ width: `${whole[0] * pixelsPerMm}px`, height: `${whole[1] * pixelsPerMm}px` }}
        >
          <Pixels drawn={drawn} />
          <Overlay view={drawn.view} />
        </div>
      )}
    </div>
  );
}

// A dialog that its Close button, Escape, Back and a click beside it all close.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { enterDialog } from "../store/address";
import { word } from "../words/word";
import { IconButton } from "./Icon";

interface Props {
  id: string;
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ id, title, onClose, children }: Props): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  const close = (): void => element.current?.close();
  useLayoutEffect(() => {
    const dialog = element.current;
    const opener = document.activeElement;
    dialog?.showModal();
    const leave = enterDialog(() => dialog?.close());
    return () => {
      leave();
      if (opener instanceof HTMLElement) queueMicrotask(() => opener.focus({ preventScroll: true }));
    };
  }, []);
  const closeIfOutside = ({ target, clientX: x, clientY: y }: MouseEvent): void => {
    if (!element.current || target !== element.current) return;
    const { left, right, top, bottom } = element.current.getBoundingClientRect();
    if (x < left || x > right || y < top || y > bottom) close();
  };
  return (
    <dialog id={id} ref={element} aria-labelledby={`${id}-title`} onClose={onClose} onClick={closeIfOutside}>
      <div class="dialog-head">
        <h2 id={`${id}-title`}>{title}</h2>
        <IconButton icon="close" class="close" label={word("close")} onClick={close} />
      </div>
      {children}
    </dialog>
  );
}

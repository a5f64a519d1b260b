// A button that asks for files.

import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";

interface Props {
  id: string;
  onFiles: (files: File[]) => void;
  children: ComponentChildren;
  class?: string;
  accept?: string;
  isForSeveral?: boolean;
  isForFolder?: boolean;
}

export function FileButton({
  id,
  onFiles,
  children,
  class: className,
  accept,
  isForSeveral,
  isForFolder,
}: Props): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const onChange = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const files = [...(currentTarget.files ?? [])];
    currentTarget.value = "";
    if (files.length > 0) onFiles(files);
  };
  return (
    <>
      <button id={id} type="button" class={className} onClick={() => input.current?.click()}>
        {children}
      </button>
      <input
        id={`${id}-input`}
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={isForSeveral}
        {...{ webkitdirectory: isForFolder }}
        onChange={onChange}
      />
    </>
  );
}

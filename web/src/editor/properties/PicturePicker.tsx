// Chooses a pictogram, one of the project's pictures, or a new one.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { toDataUrl } from "../../base/bytes";
import { ask } from "../../engine/ask";
import { Dialog } from "../../parts/Dialog";
import { FileButton } from "../../parts/FileButton";
import { files } from "../../projects/files";
import { PICTURE, nameOf } from "../../projects/paths";
import { settings } from "../../store/settings";
import { word } from "../../words/word";

const MAX_LISTED = 200;

interface Props {
  /** Gets a path, or `icon:NAME`. */
  onChoose: (value: string) => void;
  /** Without this, only pictograms can be chosen. */
  onUpload?: (chosen: File[]) => void;
  onClose: () => void;
}

/** Shows one of the project's pictures in an `img`, where an SVG can run no script. */
export function OwnPicture({ path }: { path: string }): JSX.Element {
  const bytes = files.value.get(path);
  const [source, setSource] = useState<string>();
  useEffect(() => {
    if (!bytes) return;
    const type = /\.svg$/i.test(path) ? "image/svg+xml" : "image/png";
    void toDataUrl(bytes, type).then(setSource);
  }, [bytes]);
  return <img src={source} alt="" loading="lazy" />;
}

function useIcons(query: string): [string, string][] {
  const [icons, setIcons] = useState<[string, string][]>([]);
  useEffect(() => {
    let isWanted = true;
    ask({ ask: "icons", word: query }, settings.peek()).then(
      ({ answer }) => {
        if (isWanted) setIcons(answer);
      },
      () => setIcons([]),
    );
    return () => {
      isWanted = false;
    };
  }, [query]);
  return icons;
}

export function PicturePicker({ onChoose, onUpload, onClose }: Props): JSX.Element {
  const [query, setQuery] = useState("");
  const icons = useIcons(query);
  const isListed = (path: string): boolean =>
    PICTURE.test(path) && !path.startsWith("art/sources/") && path.toLowerCase().includes(query.toLowerCase());
  const projectPictures = onUpload ? [...files.value.keys()].filter(isListed).slice(0, MAX_LISTED) : [];
  const closing =
    <T,>(use: (value: T) => void) =>
    (value: T): void => {
      use(value);
      onClose();
    };
  return (
    <Dialog id="picker" title={word(onUpload ? "choosePicture" : "choosePictogram")} onClose={onClose}>
      <div class="buttons">
        <input
          id="picker-search"
          type="search"
          autofocus
          placeholder={word("search")}
          aria-label={word("search")}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
        {onUpload && (
          <FileButton id="picker-upload" class="primary" accept="image/*" onFiles={closing(onUpload)}>
            {word("uploadPicture")}
          </FileButton>
        )}
      </div>
      <div class="choices-room">
        {projectPictures.length > 0 && <h3>{word("yourPictures")}</h3>}
        <div class="choices">
          {projectPictures.map((path) => (
            <button key={path} type="button" title={path} onClick={() => closing(onChoose)(path)}>
              <OwnPicture path={path} />
              {nameOf(path)}
            </button>
          ))}
        </div>
        <h3>{word("pictograms")}</h3>
        <div id="pictograms" class="choices">
          {icons.map(([name, svg]) => (
            <button key={name} type="button" data-name={name} onClick={() => closing(onChoose)(`icon:${name}`)}>
              <img src={`data:image/svg+xml,${encodeURIComponent(svg)}`} alt="" />
              <span lang="en">{name}</span>
            </button>
          ))}
        </div>
        {icons.length === 0 && query && <p>{word("nothingFound")}</p>}
      </div>
    </Dialog>
  );
}

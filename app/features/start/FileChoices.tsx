type Props = { folder: string; paths: string[]; onChoose(path: string): void };

/** The files of a typed folder, when more than one may be its description. */
export function FileChoices({ folder, paths, onChoose }: Props) {
  return (
    <fieldset className="flex max-h-32 min-w-0 flex-col items-start gap-1 overflow-auto p-0.5 text-xs">
      <legend className="text-muted">Which file is the description?</legend>
      {paths.map((path) => (
        <button
          key={path}
          type="button"
          className="link cursor-pointer text-left font-mono"
          onClick={() => onChoose(path)}
        >
          {path.slice(folder.length).replace(/^[\\/]/, "")}
        </button>
      ))}
    </fieldset>
  );
}

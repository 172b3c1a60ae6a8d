import { useEffectEvent, useLayoutEffect, useState } from 'react';

/** Catches a file dropped anywhere on the page. The browser would otherwise leave the console to open the file. */
function useDroppedFile(onFile: (file: File) => void): void {
  const take = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    const file = event.dataTransfer.files.item(0);
    if (event.type === 'drop' && file) onFile(file);
  });
  // An ordinary effect runs after the page shows, and would miss a drop in between.
  useLayoutEffect(() => {
    const listening = new AbortController();
    for (const type of ['dragover', 'drop'] as const)
      addEventListener(type, (event) => take(event), { signal: listening.signal });
    return () => listening.abort();
  }, []);
}

/** With `isHidden`, it only takes files that are dropped on the page. */
export function DropZone({
  onFile,
  isHidden,
  children,
}: {
  onFile: (file: File) => void;
  isHidden?: boolean;
  children: string;
}) {
  const [isOver, setIsOver] = useState(false);
  useDroppedFile(onFile);
  if (isHidden) return null;
  return (
    <label
      className={isOver ? 'drop-zone over' : 'drop-zone'}
      onDragOver={() => setIsOver(true)}
      onDragLeave={() => setIsOver(false)}
    >
      <strong>Drop a file here, or choose one</strong>
      <small>{children}</small>
      <input
        type="file"
        className="unseen"
        onChange={({ target: { files } }) => files?.length && onFile(files[0])}
      />
    </label>
  );
}

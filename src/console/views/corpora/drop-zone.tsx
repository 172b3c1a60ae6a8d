import { useState } from 'react';

export function DropZone({ onFile }: { onFile: (file: File) => void }) {
  const [isOver, setIsOver] = useState(false);
  const take = (files: FileList | null): void => {
    if (files?.length) onFile(files[0]);
  };
  return (
    <label
      className={isOver ? 'drop-zone over' : 'drop-zone'}
      onDragOver={(event) => {
        event.preventDefault();
        setIsOver(true);
      }}
      onDragLeave={() => setIsOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setIsOver(false);
        take(event.dataTransfer.files);
      }}
    >
      <strong>Drop a file here, or choose one</strong>
      <small>
        CSV, Excel, JSON or fastText, with a text and a category such as Home &gt; Furniture in each row
      </small>
      <input type="file" className="unseen" onChange={({ target }) => take(target.files)} />
    </label>
  );
}

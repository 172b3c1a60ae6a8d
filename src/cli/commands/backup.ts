import { backUp, restore } from '../../platform/database/backups.js';
import { checkDestination } from '../destination.js';
import { inputFile } from '../input-files.js';
import { withDatabase, withExistingDatabase } from '../with-database.js';

export function backupCommand(out: string, { data }: { data: string }): Promise<void> {
  return withExistingDatabase(data, async ({ file }) => {
    await checkDestination('The backup', out, [file]);
    await backUp(file, out);
    console.log(`Wrote the backup ${out}.`);
  });
}

export async function restoreCommand(backup: string, { data }: { data: string }): Promise<void> {
  await inputFile(backup);
  await withDatabase(data, async ({ file, read }) => {
    await restore(file, backup, async () => {
      if (!(await read.auditEntry.findFirst())) return;
      const kept = `${file}.before-restore-${new Date().toISOString().replace(/\D/g, '')}`;
      await backUp(file, kept);
      console.log(`What the database held is kept as ${kept}.`);
    });
    console.log(`Restored ${backup}.`);
  });
}

import { localEncoders } from '../../formats/encoders/local-encoders.js';
import { withProgressBar } from '../terminal/progress-bar.js';

export async function fetchEncoderCommand(names: readonly string[]): Promise<void> {
  for (const name of names) {
    const encoder = await withProgressBar((onProgress) =>
      localEncoders().openEncoder({ name }, { onProgress }),
    );
    // Shows that the encoder also runs on this machine.
    await encoder.encode([name], { maxTokens: 8, layers: 'LAST' });
    console.log(
      `The encoder ${name} is ready, and needs no network from now on. Its hash is ${encoder.hash}.`,
    );
  }
}

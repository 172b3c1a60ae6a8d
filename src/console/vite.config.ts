import { defineConfig } from 'vite';

export default defineConfig({
  logLevel: 'error',
  build: {
    outDir: '../../dist/console',
    emptyOutDir: true,
    // The content security policy allows no data URLs.
    assetsInlineLimit: 0,
    license: { fileName: 'assets/licences.md' },
    reportCompressedSize: false,
  },
});

import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  // Relative to the <base> that the server writes into the page.
  base: './',
  plugins: [react()],
  // The content security policy allows no `data:` URL.
  build: {
    outDir: '../../dist/portal',
    emptyOutDir: true,
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 600,
  },
});

// Both module systems share one copy of the code, so `instanceof` holds in a program that mixes them.
export * from './index.js';

/** The checkout or installed package. This file runs from libs/ under jest, and from dist/libs/ otherwise. */
export const PACKAGE_ROOT = __dirname.replace(/(\/dist)?\/libs\/local\/src$/, '');

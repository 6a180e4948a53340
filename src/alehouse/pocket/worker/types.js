// The shapes that the worker's scripts share.

/**
 * @typedef {object} Part A file of the site. It is gzipped, whatever its host does.
 * @property {string} file its name, which changes with its contents
 * @property {number} size
 * @property {string} sha256
 * @property {boolean} last whether a first game can do without it
 */

/**
 * @typedef {object} Build What `alehouse site` writes into `build.js`.
 * @property {string} version
 * @property {string} home the address of the site, with its last slash
 * @property {string} folder that of this version's files
 * @property {Record<string, Part>} parts
 * @property {string[]} sections the first steps of the paths that the app answers
 * @property {(options: object) => Promise<any>} loadPyodide
 */

export {};

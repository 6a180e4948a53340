// Runs `rehearsal.py` in Pyodide, under Node: node rehearsal.mjs PYODIDE STAGE

const ROOT = "/alehouse"; // as in `worker/python.js`

/** The checker knows only a page's globals. @type {any} */
const { process } = globalThis;
const [pyodide, stage] = process.argv.slice(2);
const { loadPyodide } = await import(pyodide);
const env = { ALEHOUSE_CACHE: `${ROOT}/cache`, PYTHONOPTIMIZE: "2" };
// So that the same source gives the same bytecode, and less of it.
const python = await loadPyodide({ env: { ...env, PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS(ROOT, stage);
python.runPython(`import sys; sys.path.append("${ROOT}/lib")`);
try {
  await python.pyimport("alehouse.pocket.site.rehearsal").rehearse(ROOT);
} catch (error) {
  console.error(String(error).trim().split("\n").reverse().join("\n")); // the cause first
  process.exit(1);
}
process.exit(0);

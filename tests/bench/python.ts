// The Python package, from the wheel: its start, a small call, and training beside the JavaScript package.
import { load } from "../../build/lib/poslab.js";
import { environment, wheel } from "../support/environment.ts";
import { race, row } from "./report.ts";

using python = environment(wheel);
const timed = (work, times) => Number(python.run("python", "-c", `import poslab, timeit\nprint(1000 * min(timeit.repeat(lambda: ${work}, number=1, repeat=${times})))`));
const lab = await load();

const [start, numpy] = await race(5, () => python.run("python", "-c", "import poslab; poslab.table('sinusoidal')"), () => python.run("python", "-c", "import numpy"));
row("Python: starting, importing and a first call", `${start.toFixed(0)} ms (${start < 1000 ? "meets" : "MISSES"} 1 s); starting and importing NumPy ${numpy.toFixed(0)} ms`);
row("Python: a small call", `${timed("poslab.table('binary', length=2, dim=2)", 1000).toFixed(2)} ms`);
const [inNode] = await race(3, () => lab.train({ task: "lookback", encoding: "rope" }));
row("Python: training lookback", `${timed("poslab.train('lookback', encoding='rope')", 3).toFixed(0)} ms; in Node ${inNode.toFixed(0)} ms`);

// The functions of the API, over a loaded core.
import { WrongArgument, callback, entriesOf, flattened, isList, numbers, record, text } from "./arguments.ts";
import type { Core, Disk, Outcome } from "./core.ts";
import { GivenFiles } from "./files.ts";
import type { Callbacks, PosLab, Scene } from "./types.ts";

const fileKeys = ["config", "file", "after"];

function valueOf<T>(outcome: Outcome<T>): T {
  if ("error" in outcome) throw new Error(outcome.error);
  return outcome.value;
}

function modelInput(input: unknown) {
  if (typeof input === "string") return { text: input };
  if (!isList(input)) throw new WrongArgument("input", "input", input);
  return { ids: input };
}

export function functionsOf(core: Core, disk: Disk | undefined): PosLab {
  const files = new GivenFiles(disk);
  const context = new core.Context(files);
  const json = (command: string, settings: object) => JSON.parse(run(command, settings, "json"));
  let isBusy = false;

  /** What a callback throws must not pass through the module. It cancels the work, and is thrown again here. */
  function run(command: string, { onProgress, onText, ...settings }: Callbacks, format: string): string {
    const thrown: unknown[] = [];
    function telling<News>(hear: ((news: News) => void) | undefined) {
      return (news: News) => {
        try {
          hear?.(news);
        } catch (problem) {
          thrown.push(problem);
        }
        return thrown.length === 0;
      };
    }
    const listener = { progress: telling(callback("onProgress", onProgress)), text: telling(callback("onText", onText)) };
    const outcome = context.run(command, entriesOf(settings), format, listener);
    if (thrown.length > 0) throw thrown[0];
    return valueOf(outcome);
  }

  /** Every call goes through here, with the argument that holds its `lang`. */
  function call<Settings extends object, Result>(name: string, settings: Settings, work: (settings: Settings) => Result): Result {
    const { lang } = Object(settings);
    const language = typeof lang === "string" ? lang : "";
    if (isBusy) throw new Error(core.nestedCall(language));
    isBusy = true;
    try {
      return work(record(name, settings));
    } catch (problem) {
      if (!(problem instanceof WrongArgument)) throw problem;
      throw new Error(core.wrongArgument(problem.argument, problem.wanted, problem.given, language), { cause: problem });
    } finally {
      isBusy = false;
      files.release();
    }
  }

  function withOptions<Options extends object, Result>(options: Options | undefined, work: (options: Partial<Options>) => Result): Result {
    return call("options", options ?? {}, work);
  }

  function withFiles(scene: Scene): Scene {
    // `second` is another config in one lab, and another sentence in others.
    const keys = scene.lab === "context" || typeof scene.second === "object" ? [...fileKeys, "second"] : fileKeys;
    return { ...scene, ...Object.fromEntries(keys.map((key) => [key, files.pathOrFile(key, scene[key])])) };
  }

  return {
    table: (encoding, options) => withOptions(options, (own) => valueOf(context.table(entriesOf({ ...own, encoding: text("encoding", encoding) })))),
    attention: (input) =>
      call("input", input, ({ q, k, v, padding, positions, ...settings }) => {
        const arrays = { q: numbers("q", q), k: numbers("k", k), v: numbers("v", v), padding: padding === undefined ? padding : numbers("padding", padding) };
        return { output: valueOf(core.attention(entriesOf(settings), { ...arrays, positions: positions === undefined ? positions : flattened("positions", positions) })).data };
      }),
    attend: (sentence, options) => withOptions(options, (own) => json("attend", { ...own, text: text("text", sentence) })),
    check: (encoding, options) => withOptions(options, (own) => json("check", { ...own, encoding: text("encoding", encoding) })),
    train: (options) => call("options", options, (own) => json("train", own)),
    inspect: (config, options) => withOptions(options, (own) => json("inspect", { ...own, config: files.file("config", config) })),
    diagnose: (given, options) =>
      withOptions(options, ({ after, config, ...own }) =>
        json("diagnose", { ...own, file: files.file("numbers", given), after: files.optional("after", after), config: files.optional("config", config) }),
      ),
    code: (encoding, options) => withOptions(options, (own) => json("code", { ...own, encoding: text("encoding", encoding) }).source),
    run: (folder, input, options) => withOptions(options, (own) => json("run", { ...own, ...files.folder(folder), ...modelInput(input) })),
    eval: (folder, input, options) =>
      withOptions(options, ({ file, ...own }) =>
        json("eval", { ...own, ...files.folder(folder), file: files.optional("file", file), ...(input === undefined ? {} : modelInput(input)) }),
      ),
    tokenize: (folder, sentence, options) =>
      withOptions(options, (own) => json("run", { ...own, ...files.folder(folder), text: text("text", sentence), tokenize: true })),
    show: (scene) => call("scene", scene, () => json("show", withFiles(scene))),
    svg: (scene) => call("scene", scene, () => run("show", withFiles(scene) as object, "svg")),
  };
}

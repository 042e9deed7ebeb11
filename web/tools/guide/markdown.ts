// The guide's Markdown: math, listings, phrases that drive figures, and links to the playground.
import MarkdownIt, { type StateCore, type StateInline } from "markdown-it";
import temml from "temml";
import { type Language, words } from "./source.ts";

export const playgroundLink = (keys: string, lang: Language) => `../../index.html#v=1&${keys}&lang=${lang}`;

/** What is too wide for the screen scrolls, so the keyboard must be able to reach it. */
const scrollable = (label: string) => `tabindex="0" role="group" aria-label="${label}"`;

/** $inline$ and $$display$$. A rule of its own keeps _ and * in TeX from becoming emphasis. */
function math(state: StateInline, silent: boolean, lang: Language): boolean {
  if (state.src[state.pos] !== "$") return false;
  const [whole, fence, tex] = /^(\$\$?)([^$]+)\1/.exec(state.src.slice(state.pos)) ?? [];
  if (!whole || !tex) throw new Error(`Unclosed math: ${state.src.slice(state.pos, state.pos + 40)}`);
  state.pos += whole.length;
  if (silent) return true;
  const displayMode = fence === "$$";
  // The fonts' prime is already raised, and a browser would raise it again.
  const primed = tex.replaceAll("'", "\\text{′}");
  // guide.css does the work of Temml's inline styles, which a strict content policy would block.
  const html = temml.renderToString(primed, { displayMode, throwOnError: true }).replace(/ style="[^"]*"/g, "");
  state.push("html_inline", "", 0).content = displayMode ? `<span class="formula" ${scrollable(words[lang].formula)}>${html}</span>` : html;
  return true;
}

function links(state: StateCore, lang: Language): void {
  const tokens = state.tokens.flatMap(({ children }) => children ?? []);
  for (const [i, token] of tokens.entries()) {
    const href = String(token.attrGet("href") ?? "");
    if (href.startsWith("playground:")) token.attrSet("href", playgroundLink(href.slice("playground:".length), lang));
    if (!href.startsWith("#")) continue;
    const [figure = "", changes = ""] = href.slice(1).split("?");
    token.attrs = [["type", "button"], ["data-figure", figure], ["data-set", changes]];
    for (const end of [token, tokens.slice(i).find(({ type }) => type === "link_close")]) if (end) end.tag = "button";
  }
}

export function render(text: string, lang: Language): string {
  const markdown = new MarkdownIt({ html: true, typographer: true });
  markdown.inline.ruler.before("escape", "math", (state, silent) => math(state, silent, lang));
  markdown.core.ruler.push("links", (state) => links(state, lang));
  markdown.renderer.rules.fence = (tokens, i) => {
    const code = markdown.utils.escapeHtml(tokens[i]?.content ?? "");
    const marked = code.replace(/\b(import|from|as|def|return)\b/g, "<b>$1</b>");
    return `<pre ${scrollable(words[lang].code)}><code>${marked}</code></pre>\n`;
  };
  // A browser would break the line between a formula or a button and its punctuation.
  const join = (whole: string, _: string, stop?: string) => (stop ? `<span class="joined">${whole}</span>` : whole);
  return markdown.render(text).replace(/<(math|button)\b.*?<\/\1>([.,:;?，。：；？、])?/g, join);
}

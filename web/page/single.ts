// The entry of the single-file build.
import { isInElement } from "./framed.ts";
import { inlinedFiles } from "./single-files.ts";
import { askedChapter, chapterUrl, showChapter } from "./single-guide.ts";
import { start } from "./start.ts";

const openGuide = (lang: string, chapter: string) => location.assign(chapterUrl(`${lang}/${chapter}`));
document.documentElement.classList.toggle("embedded", isInElement);

const chapter = askedChapter();
void (chapter ? showChapter(chapter) : start({ ...inlinedFiles, openGuide }));

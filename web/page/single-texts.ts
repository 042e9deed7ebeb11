// What the site keeps in texts/, for the single file.
import en from "bytes:texts/en.txt";
import intro from "bytes:texts/intro.tour";
import lecture from "bytes:texts/lecture.tour";
import zh from "bytes:texts/zh.txt";
import type { Load } from "./texts.ts";

const texts: Record<string, Uint8Array> = { "en.txt": en, "zh.txt": zh, "intro.tour": intro, "lecture.tour": lecture };

export const loadText: Load = async (name) => texts[name] ?? new Uint8Array();

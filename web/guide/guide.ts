// Lets a phrase in the text drive a figure.
interface Figure extends HTMLElement {
  /** Merges keys into the scene. Missing until the script that defines <pos-lab> has run. */
  set?(keys: Record<string, string>): void;
}

for (const button of document.querySelectorAll<HTMLElement>("button[data-figure]")) {
  button.addEventListener("click", () => {
    const figure: Figure | null = document.getElementById(button.dataset.figure ?? "");
    figure?.set?.(Object.fromEntries(new URLSearchParams(button.dataset.set)));
  });
}

// A page has no clipboard unless it is served over https, and a frame only if its parent allows it.

export class Copier {
  answered?: (worked: boolean) => void;

  async copy(text: string): Promise<void> {
    const worked = await navigator.clipboard?.writeText(text).then(() => true, () => false);
    this.answered?.(worked ?? false);
  }
}

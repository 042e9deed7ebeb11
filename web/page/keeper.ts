// Where the scene is kept, outside the module: in the address, or by a <pos-lab> element.

export interface Keeper {
  /** Called after each frame in which the pointer is up and no file is awaited. */
  keep(height: number, title: string, playing?: boolean): void;
}

/** What a keeper may ask of the view. */
export interface View {
  redraw(): void;
  /** The page as it looks now, or null if that cannot be had. */
  picture(): ImageData | null;
}

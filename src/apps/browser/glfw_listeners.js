// Emscripten's GLFW listens on `window` and swallows Tab, Backspace, the wheel and touch. PosLab keeps
// GLFW for the window and its context, and takes input from web/page/input.ts.
/* global addToLibrary, GLFW, Browser */
addToLibrary({
  remove_glfw_listeners__deps: ["$GLFW", "$Browser"],
  remove_glfw_listeners: () => {
    for (const [name, listener] of Object.entries(GLFW)) {
      if (!name.startsWith("on")) continue;
      for (const type of ["keydown", "keypress", "keyup", "blur", "gamepadconnected", "gamepaddisconnected"]) {
        window.removeEventListener(type, listener, true);
      }
      const mouse = ["move", "down", "up", "wheel", "enter", "leave"].map((action) => `mouse${action}`);
      const touch = ["move", "start", "cancel", "end"].map((action) => `touch${action}`);
      for (const type of [...mouse, ...touch, "wheel", "drop", "dragover"]) {
        Browser.getCanvas().removeEventListener(type, listener, true);
      }
      GLFW.devicePixelRatioMQL.removeEventListener("change", listener);
    }
  },
});

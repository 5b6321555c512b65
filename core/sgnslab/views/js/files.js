// The views' own text, so that a view can style itself and save a live copy. script.py fills it in.

export const style = "";
export const source = "";

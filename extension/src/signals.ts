// The DOM events by which the page script and the script in the page's own world speak.
// A page can see and forge them. All that it gains is a longer or shorter wait, or a picker that stays shut.
export const WATCH = "errand:watch";
export const REST = "errand:rest";
export const BUSY = "errand:busy";
export const IDLE = "errand:idle";
/** Between these two, a file input that the page clicks by script is brought within the page script's reach. */
export const PICKER = "errand:picker";
export const PICKED = "errand:picked";

// The DOM events by which the page script and the script in the page's own world speak.
// A page can see and forge them. All that it gains is a longer or shorter wait.
export const WATCH = "errand:watch";
export const REST = "errand:rest";
export const BUSY = "errand:busy";
export const IDLE = "errand:idle";

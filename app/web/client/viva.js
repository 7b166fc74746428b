// The public entry point of the browser client.
export { Interview } from "./interview.js";
export { Microphone } from "./microphone.js";

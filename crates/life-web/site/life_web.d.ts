// What wasm-bindgen makes of `src/lib.rs`, for the type checker.

export default function start(): Promise<unknown>;
export function inquire(file: Uint8Array, seconds: number, memory: number): string;
export class Session {
  constructor(memory: number);
  receive(message: Uint8Array): void;
  work(): number | undefined;
  takeReply(): Uint8Array<ArrayBuffer> | undefined;
  takeQuestion(): Uint8Array | undefined;
  secondsToAnswer(): number;
  awaitsAnswer(): boolean;
  answer(json: string | undefined): void;
}

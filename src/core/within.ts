/** Gives up on a call that is not ours after a time, so that one which never settles cannot hold up the chat. */
export function within<T>(milliseconds: number, call: (signal: AbortSignal) => T | Promise<T>): Promise<T> {
  const control = new AbortController();
  let timer: ReturnType<typeof setTimeout>;
  return new Promise<T>((resolve, reject) => {
    timer = setTimeout(() => {
      reject(new Error(`No reply in ${milliseconds / 1000} seconds.`));
      control.abort();
    }, milliseconds);
    Promise.resolve(call(control.signal)).then(resolve, reject);
  }).finally(() => clearTimeout(timer));
}

/** Something that happens, and the functions that are told of it. */
export function signal() {
  const listeners = [];
  return {
    listen: (listener) => listeners.push(listener),
    emit: (detail) => listeners.forEach((listener) => listener(detail)),
  };
}

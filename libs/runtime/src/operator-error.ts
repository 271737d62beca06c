/** A fault that whoever runs Surehook can cure. The command prints its message and no stack. */
export class OperatorError extends Error {}

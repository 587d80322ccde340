// biome-ignore lint/suspicious/noEmptyInterface: its causes are still worded by the models
export interface ScopeLosses {}

"""Tools for people: the prompt, error reports, the checker, the lister, the profiler and the debugger."""

executable('bench-engine', 'bench-engine.c', dependencies: support_dep)
